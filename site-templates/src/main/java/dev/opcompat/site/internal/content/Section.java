package dev.opcompat.site.internal.content;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;

/**
 * A part of a comparison or a check whose rows come most important first, so that a comment can drop the last ones.
 *
 * @param columns empty for a list, whose rows have one cell each
 * @param detail whether a comment folds it
 */
record Section(String title, boolean detail, List<Column> columns, List<List<Line>> rows) {
    static Section list(String title, boolean detail, List<Line> items) {
        return new Section(
                title, detail, List.of(), items.stream().map(List::of).toList());
    }

    /** As a page or a terminal shows sections: whole, and open. */
    static List<Block> unfolded(List<Section> sections) {
        List<Block> blocks = new ArrayList<>();
        for (Section section : sections) {
            if (!section.rows().isEmpty()) {
                blocks.add(new Block.Heading(2, section.title()));
                blocks.add(section.body(section.rows().size()));
            }
        }
        return blocks;
    }

    Section folded() {
        return new Section(title, true, columns, rows);
    }

    Section withoutFirstColumn() {
        return new Section(
                title,
                detail,
                columns.subList(1, columns.size()),
                rows.stream().map(row -> row.subList(1, row.size())).toList());
    }

    /** The first rows. */
    Block body(int count) {
        List<List<Line>> shown = rows.subList(0, count);
        return columns.isEmpty()
                ? new Block.Bullets(shown.stream().map(row -> row.get(0)).toList())
                : new Block.Table(columns, shown);
    }
}
