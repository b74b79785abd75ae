package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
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

        private final String label;
        private final Support support;

        Cell(String label, Support support) {
            this.label = label;
            this.support = support;
        }

        public static Cell of(OnBackend on) {
            return switch (on.support()) {
                case SUPPORTED -> on.converted() ? DIRECT : LOWERED;
                case CONDITIONAL -> PARTLY;
                case UNSUPPORTED -> NO;
                case UNRECORDED -> UNKNOWN;
            };
        }

        public String label() {
            return label;
        }

        /** A class of the stylesheet. */
        public String tone() {
            return support.id();
        }
    }

    @Override
    public String template() {
        return "operator-table";
    }

    @Override
    public String markdown() {
        return "";
    }
}
