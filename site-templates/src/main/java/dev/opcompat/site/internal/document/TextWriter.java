package dev.opcompat.site.internal.document;

import java.util.ArrayList;
import java.util.List;

/** Writes a document for a terminal. */
public final class TextWriter {
    private static final String INDENT = "  ";

    private TextWriter() {}

    public static String write(List<Block> document) {
        StringBuilder out = new StringBuilder();
        for (Block block : document) {
            if (block instanceof Block.Heading heading) {
                heading(heading, out);
            } else if (block instanceof Block.Paragraph paragraph) {
                out.append(INDENT).append(paragraph.line().plain()).append('\n');
            } else if (block instanceof Block.Bullets bullets) {
                for (Line item : bullets.items()) {
                    out.append(INDENT + "- ").append(item.plain()).append('\n');
                }
            } else if (block instanceof Block.Table table) {
                table(table, out);
            } else if (block instanceof Block.Folded folded) {
                out.append(INDENT).append(Line.of(folded.summary()).plain());
                out.append(" (listed by --format markdown)\n");
            } else if (block instanceof Block.Outline outline) {
                out.append(INDENT + "- ").append(outline.line().plain()).append('\n');
                out.append(write(List.copyOf(outline.children())).indent(INDENT.length()));
            }
        }
        return out.toString();
    }

    private static void heading(Block.Heading heading, StringBuilder out) {
        String text = heading.line().plain();
        out.append(out.isEmpty() ? "" : "\n").append(text).append('\n');
        if (heading.level() <= 2) {
            out.append((heading.level() == 1 ? "=" : "-").repeat(text.length())).append('\n');
        }
    }

    private static void table(Block.Table table, StringBuilder out) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(table.columns().stream()
                .map(column -> Line.of(column.title()).plain())
                .toList());
        for (List<Line> row : table.rows()) {
            rows.add(row.stream().map(Line::plain).toList());
        }
        int[] widths = new int[table.columns().size()];
        for (List<String> row : rows) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], row.get(i).length());
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - row.get(i).length());
                line.append(INDENT)
                        .append(table.columns().get(i).numeric() ? padding + row.get(i) : row.get(i) + padding);
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }
}
