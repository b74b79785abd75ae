package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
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
    public String template() {
        return "operator-sets";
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
