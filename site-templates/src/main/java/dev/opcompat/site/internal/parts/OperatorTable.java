package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/** Every operator against every backend. It has no Markdown: without a search box, so long a table is of no use. */
public record OperatorTable(List<BackendLabel> backends, List<Row> rows) implements Part {
    public OperatorTable {
        backends = List.copyOf(backends);
        rows = List.copyOf(rows);
    }

    /**
     * One operator.
     *
     * @param detailsHtml what backends lower it to, and which calls they refuse
     * @param users a link to each model that calls it
     */
    public record Row(
            String anchor,
            String name,
            String schemaHtml,
            List<Cell> cells,
            List<String> detailsHtml,
            List<Line> users) {}

    /** What a backend does with an operator. */
    public enum Cell {
        DIRECT("direct", Support.SUPPORTED),
        LOWERED("lowered", Support.SUPPORTED),
        PARTLY("partly", Support.CONDITIONAL),
        NO("no", Support.UNSUPPORTED),
        UNKNOWN("unknown", Support.UNRECORDED);

        private final String html;

        Cell(String label, Support support) {
            // End tags of cells are optional, and would be a tenth of the page.
            this.html =
                    new Html().add("<td class=\"{}\">{}", support.id(), label).toString();
        }

        public static Cell of(OnBackend on) {
            return switch (on.support()) {
                case SUPPORTED -> on.converted() ? DIRECT : LOWERED;
                case CONDITIONAL -> PARTLY;
                case UNSUPPORTED -> NO;
                case UNRECORDED -> UNKNOWN;
            };
        }
    }

    @Override
    public void draw(Html out) {
        drawFilter(out);
        out.add("""
        <ul class="key">
          <li><strong class="status supported">direct</strong> converted as it is</li>
          <li><strong class="status supported">lowered</strong> rewritten or dropped</li>
          <li><strong class="status conditional">partly</strong> some calls</li>
          <li><strong class="status unsupported">no</strong> no call</li>
          <li><strong class="status unrecorded">unknown</strong> not recorded</li>
        </ul>
        <div class="grid"><table class="operators">
        <thead><tr>
        <th scope="col">Operator</th>
        """);
        backends.forEach(backend -> backend.drawHeading(out));
        out.add("<th scope=\"col\" class=\"number wide\">Models</th>\n</tr></thead>\n<tbody>\n");
        for (Row row : rows) {
            drawRow(row, out);
        }
        out.add("</tbody>\n</table></div>\n");
    }

    private void drawFilter(Html out) {
        out.add("""
            <form class="filters" hidden data-items=".operators tbody tr" data-noun="operator" \
            data-text="summary, pre, .users a" data-limit="150">
            <input type="search" name="text" aria-label="Search operators" placeholder="Search by name, schema or model">
            <select name="state" aria-label="Support">
              <option value="">Any support</option>
              <option value="supported">direct or lowered</option>
              <option value="conditional">partly</option>
              <option value="unsupported">no</option>
              <option value="unrecorded">unknown</option>
            </select>
            """);
        BackendLabel.drawChoice(backends, out);
        out.add("""
            <label><input type="checkbox" name="having" value=".users"> In these models</label>
            <output></output>
            </form>
            """);
    }

    private static void drawRow(Row row, Html out) {
        out.add("<tr id=\"{}\"><th><details><summary>{}</summary>", row.anchor(), Line.of(row.name()));
        if (!row.schemaHtml().isEmpty()) {
            out.addWritten("<pre>" + row.schemaHtml() + "</pre>");
        }
        for (String detail : row.detailsHtml()) {
            out.addWritten("<p>" + detail + "</p>");
        }
        if (!row.users().isEmpty()) {
            out.add("<p class=\"users\">Called by {}</p>", Line.join(row.users(), ", "));
        }
        out.add("</details></th>");
        for (Cell cell : row.cells()) {
            out.addWritten(cell.html);
        }
        out.add(
                "<td>{}</tr>\n",
                row.users().isEmpty() ? "" : Numbers.grouped(row.users().size()));
    }

    @Override
    public String markdown() {
        return "";
    }
}
