package dev.opcompat.site.internal.pages;

import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;
import org.jspecify.annotations.Nullable;

/** A name, and where it leads; null if the site has no page for it. */
public record Link(String text, @Nullable Href href) {
    public Line line() {
        return href == null ? Line.of(text) : Line.EMPTY.link(text, href.target());
    }

    /** For an operator, whose page has no Markdown twin. */
    public Line code() {
        return href == null ? Line.ofCode(text) : Line.EMPTY.lookup(text, href.target());
    }
}
