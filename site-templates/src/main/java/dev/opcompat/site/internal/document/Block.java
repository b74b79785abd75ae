package dev.opcompat.site.internal.document;

import java.util.List;

/** One part of a document. A document is a list of them. */
public sealed interface Block {
    /** Level 1 is the title. */
    record Heading(int level, Line line) implements Block {
        public Heading(int level, String text) {
            this(level, Line.of(text));
        }
    }

    record Paragraph(Line line) implements Block {}

    record Bullets(List<Line> items) implements Block {
        public Bullets {
            items = List.copyOf(items);
        }
    }

    /** Each row has one cell per column. */
    record Table(List<Column> columns, List<List<Line>> rows) implements Block {
        public Table {
            columns = List.copyOf(columns);
            rows = List.copyOf(rows);
        }
    }

    /** Detail that a reader opens on demand. A terminal shows only the summary. */
    record Folded(String summary, List<Block> blocks) implements Block {
        public Folded {
            blocks = List.copyOf(blocks);
        }
    }

    /** Code that ends with a line break. It must be our own, as it is not escaped: none may come from a model. */
    record Python(String code) implements Block {}

    /** A list item with the items that are nested in it. */
    record Outline(Line line, List<Outline> children) implements Block {
        public Outline {
            children = List.copyOf(children);
        }
    }

    /** What a link can lead to, however a renderer names headings. The id must need no escaping. */
    record Anchor(String id) implements Block {}

    /** A table's column. Numbers align to the right. */
    record Column(String title, boolean numeric) {
        public static Column text(String title) {
            return new Column(title, false);
        }

        public static Column number(String title) {
            return new Column(title, true);
        }
    }
}
