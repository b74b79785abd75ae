package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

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
    private String version() {
        int at = id.indexOf('@');
        return at > 0 ? Line.of(id.substring(at + 1)).plain() : "";
    }

    public Line line() {
        return page.isEmpty() ? Line.of(id) : Line.EMPTY.link(id, page);
    }

    /** The heading of its column. */
    void drawHeading(Html out) {
        out.add(
                "<th scope=\"col\" class=\"backend\"><span class=\"name\">{}</span> <small>{}</small></th>\n",
                name(),
                version());
    }

    /** A filter's choice of one of these columns, or of any. */
    static void drawChoice(List<BackendLabel> columns, Html out) {
        out.add("<select name=\"column\" aria-label=\"Backend\">\n<option value=\"\">on any backend</option>\n");
        for (int column = 0; column < columns.size(); column++) {
            out.add(
                    "<option value=\"{}\">on {}</option>\n",
                    column + 1,
                    Line.of(columns.get(column).id()));
        }
        out.add("</select>\n");
    }
}
