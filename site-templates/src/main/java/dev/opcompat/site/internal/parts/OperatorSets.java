package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import java.util.stream.Stream;

/** The operators of two versions of a program, side by side. */
public record OperatorSets(List<Row> rows) implements Part {
    public OperatorSets {
        rows = List.copyOf(rows);
    }

    /** One operator and its calls in each version, which are 0 where it is absent. */
    public record Row(Line operator, int before, int after) {
        /** A word, which is also a class of the stylesheet. */
        public String change() {
            if (before == after) {
                return "same";
            } else if (before == 0 || after == 0) {
                return before == 0 ? "added" : "removed";
            }
            return after > before ? "more" : "fewer";
        }
    }

    @Override
    public void draw(Html out) {
        out.add("""
        <div class="scrolls"><table class="sets">
        <thead><tr><th scope="col">Before</th><th scope="col">After</th></tr></thead>
        <tbody>
        """);
        for (Row row : rows) {
            out.add("<tr class=\"{}\">", row.change());
            drawSide(row, row.before(), row.after() == 0, out);
            drawSide(row, row.after(), row.before() != row.after(), out);
            out.add("</tr>\n");
        }
        out.add("</tbody>\n</table></div>\n");
    }

    private static void drawSide(Row row, int calls, boolean namesTheChange, Html out) {
        out.add("<td>");
        if (calls > 0) {
            out.add(
                    "<div><span>{}</span> <small>{}× {}</small></div>",
                    row.operator(),
                    namesTheChange ? row.change() + " " : "",
                    Numbers.grouped(calls));
        }
        out.add("</td>");
    }

    @Override
    public String markdown() {
        return Markdown.of(new Block.Table(
                Stream.of("Before", "After", "Change").map(Column::text).toList(),
                rows.stream()
                        .map(row -> List.of(
                                side(row, row.before()),
                                side(row, row.after()),
                                Line.of(row.before() == row.after() ? "" : row.change())))
                        .toList()));
    }

    private static Line side(Row row, int calls) {
        return calls == 0 ? Line.EMPTY : row.operator().text(" × " + Numbers.grouped(calls));
    }
}
