package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Html;
import java.util.List;
import java.util.stream.Collectors;

/** One piece of a page. */
public interface Part {
    /** Adds it to a page. */
    void draw(Html out);

    /** The same content as Markdown that ends its last line; empty if it makes sense only in a browser. */
    String markdown();

    /** The parts' Markdown, a blank line between each two. */
    static String markdownOf(List<? extends Part> parts) {
        return parts.stream()
                .map(Part::markdown)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n"));
    }
}
