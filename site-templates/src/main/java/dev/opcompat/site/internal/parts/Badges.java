package dev.opcompat.site.internal.parts;

import java.util.List;
import java.util.stream.Collectors;

/** A program's badges, with the text to paste. The Markdown twin links no image, so that it can stand alone. */
public record Badges(List<Badge> badges) implements Part {
    public Badges {
        badges = List.copyOf(badges);
    }

    public String snippets() {
        return badges.stream().map(Badge::snippet).collect(Collectors.joining("\n"));
    }

    @Override
    public String template() {
        return "badges";
    }

    @Override
    public String markdown() {
        return "";
    }
}
