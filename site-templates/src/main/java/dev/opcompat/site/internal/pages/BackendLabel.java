package dev.opcompat.site.internal.pages;

import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;
import org.jspecify.annotations.Nullable;

/**
 * A backend at the head of a column or a card.
 *
 * @param id such as {@code onnx@2.13}
 * @param version empty for a profile with none
 * @param href null if the site has no page for it
 */
public record BackendLabel(
        String id, String name, String version, @Nullable Href href) {
    static BackendLabel of(String id, @Nullable Href href) {
        String name = nameIn(id);
        return new BackendLabel(id, name, name.equals(id) ? "" : id.substring(name.length() + 1), href);
    }

    static String nameIn(String id) {
        int at = id.indexOf('@');
        return at > 0 ? id.substring(0, at) : id;
    }

    public Line line() {
        return new Link(id, href).line();
    }
}
