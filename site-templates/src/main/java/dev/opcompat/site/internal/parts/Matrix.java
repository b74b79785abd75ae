package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Models by backends. */
public record Matrix(List<Heading> backends, List<Row> rows) implements Part {
    public Matrix {
        backends = List.copyOf(backends);
        rows = List.copyOf(rows);
    }

    /** A backend's column, and how many models run on it. */
    public record Heading(BackendLabel label, int running) {}

    /** One model. An outcome is null where it was not judged against that backend. */
    public record Row(String name, String page, List<@Nullable Outcome> outcomes, long bytes) {
        private Line link() {
            return Line.EMPTY.link(name, page);
        }

        private String size() {
            return Numbers.bytes(bytes);
        }
    }

    @Override
    public void draw(Html out) {
        if (rows.size() > 1) {
            drawFilter(out);
        }
        out.add("<div class=\"grid\"><table class=\"matrix\">\n<thead><tr>\n<th scope=\"col\">Model</th>\n");
        backends.forEach(backend -> backend.label().drawHeading(out));
        out.add("<th scope=\"col\" class=\"number wide\">Weights</th>\n</tr></thead>\n<tbody>\n");
        rows.forEach(row -> drawRow(row, out));
        out.add("</tbody>\n<tfoot><tr>\n<th scope=\"row\">Models that run</th>\n");
        backends.forEach(backend -> drawTotal(backend, out));
        out.add("""
        <td class="wide"></td>
        </tr></tfoot>
        </table></div>
        <ul class="key">
          <li><strong class="status runs">runs</strong> every operator is covered</li>
          <li><strong class="status fallsBack">falls back</strong> some run outside the backend</li>
          <li><strong class="status uncertain">uncertain</strong> it depends on details</li>
          <li><strong class="status blocked">blocked</strong> the backend refuses it</li>
        </ul>
        """);
    }

    private void drawFilter(Html out) {
        out.add("""
            <form class="filters" hidden data-items=".matrix tbody tr" data-noun="model" data-text="th">
            <input type="search" name="text" aria-label="Filter models" placeholder="Filter models">
            <select name="state" aria-label="Verdict">
            <option value="">Any verdict</option>
            """);
        for (Verdict verdict : Verdict.values()) {
            out.add("<option value=\"{}\">{}</option>\n", verdict.id(), verdict.label());
        }
        out.add("</select>\n");
        BackendLabel.drawChoice(backends.stream().map(Heading::label).toList(), out);
        out.add("<output></output>\n</form>\n");
    }

    private static void drawRow(Row row, Html out) {
        out.add("<tr><th scope=\"row\">{}</th>", row.link());
        for (Outcome outcome : row.outcomes()) {
            if (outcome == null) {
                out.add("<td data-sort=\"-1\"><span class=\"cell absent\"><b>not judged</b></span></td>");
            } else {
                Verdict verdict = outcome.verdict();
                out.add(
                                "<td class=\"{}\" data-sort=\"{}\">",
                                verdict.id(),
                                List.of(Verdict.values()).indexOf(verdict))
                        .add("<a class=\"cell\" href=\"{}\">", HtmlWriter.href(outcome.target()))
                        .add("<b>{}</b> <small>{}</small></a></td>", verdict.label(), outcome.note());
            }
        }
        out.add("<td class=\"number wide\">{}</td></tr>\n", row.size());
    }

    private void drawTotal(Heading backend, Html out) {
        String page = backend.label().page();
        out.add("<td>");
        if (!page.isEmpty()) {
            out.add("<a href=\"{}\">", HtmlWriter.href(page));
        }
        out.add("<span>{}</span><span class=\"wide\"> of {}</span>", backend.running(), rows.size())
                .add(page.isEmpty() ? "</td>\n" : "</a></td>\n");
    }

    @Override
    public String markdown() {
        List<Column> columns = new ArrayList<>(List.of(Column.text("Model")));
        backends.forEach(backend -> columns.add(Column.text(backend.label().id())));
        columns.add(Column.number("Weights"));
        return Markdown.of(
                new Block.Table(columns, rows.stream().map(Matrix::cells).toList()));
    }

    private static List<Line> cells(Row row) {
        List<Line> cells = new ArrayList<>(List.of(row.link()));
        for (Outcome outcome : row.outcomes()) {
            cells.add(outcome == null ? Line.of("not judged") : outcome.line());
        }
        cells.add(Line.of(row.size()));
        return cells;
    }
}
