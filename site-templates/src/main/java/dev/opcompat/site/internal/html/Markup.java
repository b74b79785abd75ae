package dev.opcompat.site.internal.html;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.OperatorTable;
import java.util.List;

/** What templates see as {@code html}. Everything that it returns is escaped. */
public final class Markup {
    public String line(Line line) {
        return HtmlWriter.inline(line);
    }

    public String blocks(List<Block> blocks) {
        return HtmlWriter.write(blocks);
    }

    /** The address of a page, or of an anchor in one. */
    public String href(String target) {
        return Line.href(target, ".html");
    }

    /** The body of the operator table, whose tens of thousands of cells would take a template seconds. */
    public String operatorRows(List<OperatorTable.Row> rows) {
        StringBuilder out = new StringBuilder("\n");
        for (OperatorTable.Row row : rows) {
            out.append("<tr id=\"").append(row.anchor()).append("\"><th><details><summary>");
            out.append(line(Line.of(row.name()))).append("</summary>");
            if (!row.schema().isEmpty()) {
                out.append("<pre>").append(HtmlWriter.escape(row.schema())).append("</pre>");
            }
            row.details().forEach(detail -> out.append("<p>").append(line(detail)).append("</p>"));
            if (!row.users().isEmpty()) {
                out.append("<p class=\"users\">Called by ").append(line(Line.join(row.users(), ", "))).append("</p>");
            }
            out.append("</details></th>");
            // End tags of cells are optional, and would be a tenth of the page.
            row.cells().forEach(cell -> out.append("<td class=\"").append(cell.tone()).append("\">").append(cell.label()));
            out.append("<td>").append(row.users().isEmpty() ? "" : Numbers.grouped(row.users().size())).append("</tr>\n");
        }
        return out.toString();
    }
}
