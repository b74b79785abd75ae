package dev.opcompat.site.internal.parts;

import java.util.List;
import java.util.stream.Collectors;

/** One piece of a page. */
public interface Part {
    /** The template that draws it, which sees it as {@code part}. */
    String template();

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
