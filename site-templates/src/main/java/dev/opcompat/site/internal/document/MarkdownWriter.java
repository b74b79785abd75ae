package dev.opcompat.site.internal.document;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes a document as GitHub-flavoured Markdown in which a user's text can only be text. */
public final class MarkdownWriter {
    private static final String PUNCTUATION = "\\`*[]|~#$";

    /** What would open a list or draw a rule at the start of a line. */
    private static final Pattern BLOCK_MARKER = Pattern.compile("^(\\d*)([-+=]|(?<=\\d)[.)](?= |$))");

    private MarkdownWriter() {}

    public static String write(List<Block> document) {
        StringJoiner out = new StringJoiner("\n");
        document.forEach(block -> out.add(block(block)));
        return out.toString();
    }

    private static String block(Block block) {
        if (block instanceof Block.Heading heading) {
            return "#".repeat(heading.level()) + " " + inline(heading.line(), false) + "\n";
        } else if (block instanceof Block.Paragraph paragraph) {
            return startingALine(paragraph.line()) + "\n";
        } else if (block instanceof Block.Bullets bullets) {
            return bullets.items().stream()
                    .map(item -> "- " + startingALine(item) + "\n")
                    .collect(Collectors.joining());
        } else if (block instanceof Block.Table table) {
            return table(table);
        }
        Block.Folded folded = (Block.Folded) block;
        String summary = HtmlWriter.inline(Line.of(folded.summary()));
        return "<details>\n<summary>" + summary + "</summary>\n\n" + write(folded.blocks()) + "\n</details>\n";
    }

    private static String table(Block.Table table) {
        StringBuilder out = new StringBuilder();
        row(table.columns().stream().map(column -> Line.of(column.title())).toList(), out);
        table.columns().forEach(column -> out.append(column.numeric() ? "|---:" : "|---"));
        out.append("|\n");
        table.rows().forEach(row -> row(row, out));
        return out.toString();
    }

    private static void row(List<Line> cells, StringBuilder out) {
        cells.forEach(cell -> out.append("| ").append(inline(cell, true)).append(' '));
        out.append("|\n");
    }

    private static String startingALine(Line line) {
        return BLOCK_MARKER.matcher(inline(line, false).stripLeading()).replaceFirst("$1\\\\$2");
    }

    private static String inline(Line line, boolean inTable) {
        StringBuilder out = new StringBuilder();
        for (Line.Span span : line.spans()) {
            String text = span.text();
            out.append(
                    switch (span.style()) {
                        case PLAIN -> escape(text);
                        // Renderers disagree on an escaped bar inside a code span, but not outside one.
                        case CODE, LOOKUP -> inTable && text.contains("|") ? escape(text) : code(text);
                        case STATUS -> "**" + escape(text) + "**";
                        case LINK -> "[" + escape(text) + "](" + href(span.target()) + ")";
                        case URL -> "[" + escape(text) + "](" + span.target() + ")";
                    });
        }
        return out.toString();
    }

    private static String href(String target) {
        int hash = target.indexOf('#');
        return Line.href(hash < 0 ? target : target.substring(0, hash) + anchor(target.substring(hash)), ".md");
    }

    /** An id as Markdown pages spell it. Maven's site plugin takes a dot in a link's anchor for the file's extension. */
    public static String anchor(String id) {
        return id.replace(".", "--");
    }

    private static String code(String text) {
        if (text.isBlank()) {
            return text;
        }
        String fence = "`";
        while (text.contains(fence)) {
            fence += "`";
        }
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + text + padding + fence;
    }

    private static String escape(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean afterWord = i > 0 && text.charAt(i - 1) < 128 && Character.isLetterOrDigit(text.charAt(i - 1));
            boolean insideWord = afterWord && i + 1 < text.length() && Character.isLetterOrDigit(text.charAt(i + 1));
            if (c == '<' || c == '>' || c == '&') {
                out.append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
            } else if (c == '@' && !afterWord) {
                out.append("@&#8203;"); // A zero-width space keeps GitHub from notifying that user.
            } else if (PUNCTUATION.indexOf(c) >= 0 || (c == '_' && !insideWord)) {
                out.append('\\').append(c);
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }
}
