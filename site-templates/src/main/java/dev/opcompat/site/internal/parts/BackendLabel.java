package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Line;

/**
 * A backend at the head of a column or a card.
 *
 * @param id such as {@code onnx@2.13}
 * @param page its page; empty if it has none
 */
public record BackendLabel(String id, String page) {
    public String name() {
        int at = id.indexOf('@');
        return Line.of(at > 0 ? id.substring(0, at) : id).plain();
    }

    /** Empty for a profile with none. */
    public String version() {
        int at = id.indexOf('@');
        return at > 0 ? Line.of(id.substring(at + 1)).plain() : "";
    }

    public Line line() {
        return page.isEmpty() ? Line.of(id) : Line.EMPTY.link(id, page);
    }
}
