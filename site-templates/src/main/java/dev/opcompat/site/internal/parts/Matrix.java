package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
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
        public Line link() {
            return Line.EMPTY.link(name, page);
        }

        public String size() {
            return Numbers.bytes(bytes);
        }
    }

    public List<Verdict> verdicts() {
        return List.of(Verdict.values());
    }

    @Override
    public String template() {
        return "matrix";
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
