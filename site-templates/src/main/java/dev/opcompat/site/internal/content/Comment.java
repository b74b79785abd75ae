package dev.opcompat.site.internal.content;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.MarkdownWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Predicate;

/** Lays out a pull request comment: the answer first, detail folded, and never more than GitHub takes. */
final class Comment {
    static final int MAX_LENGTH = 65_536;

    /** Every section gets this many rows before any gets more, so that one long list cannot hide the others. */
    private static final int FIRST_ROWS = 5;

    /** One absurd name must not use up the comment. */
    private static final int MAX_SPAN_LENGTH = 400;

    private static final int MAX_SPANS = 80;

    /** No row is shorter, so no more rows than this can ever fit. */
    private static final int MAX_ROWS = MAX_LENGTH / "- x\n".length();

    private final String firstLine;
    private final List<Section> sections;
    private final int[] shown;

    private Comment(String firstLine, List<Section> sections) {
        this.firstLine = firstLine;
        this.sections = sections;
        this.shown = new int[sections.size()];
    }

    /**
     * Writes the Markdown.
     *
     * @param command goes into a hidden marker, by which a bot finds its earlier comment
     * @param sections in the order to show them; if not all fits, folded ones lose rows first, and then later ones
     */
    static String write(String command, Line headline, List<Section> sections) {
        String answer = MarkdownWriter.write(List.of(new Block.Paragraph(clipped(headline))));
        Comment comment = new Comment(
                answer.strip() + " <!-- opcompat:" + command + " -->\n",
                sections.stream()
                        .filter(section -> !section.rows().isEmpty())
                        .map(Comment::clipped)
                        .toList());
        comment.fill(FIRST_ROWS, section -> true);
        comment.fill(MAX_ROWS, section -> !section.detail());
        comment.fill(MAX_ROWS, Section::detail);
        return comment.text();
    }

    /** Gives each section in turn as many rows as fit, found by bisection. */
    private void fill(int mostRows, Predicate<Section> which) {
        for (int i = 0; i < shown.length; i++) {
            if (!which.test(sections.get(i))) {
                continue;
            }
            int fitting = shown[i];
            int tooMany = Math.min(mostRows, sections.get(i).rows().size()) + 1;
            for (int tried = tooMany - 1; tried > fitting; tried = (fitting + tooMany) / 2) {
                shown[i] = tried;
                if (text().length() <= MAX_LENGTH) {
                    fitting = tried;
                } else {
                    tooMany = tried;
                }
            }
            shown[i] = fitting;
        }
    }

    private String text() {
        List<Block> blocks = new ArrayList<>();
        StringJoiner leftOut = new StringJoiner("; ");
        for (int i = 0; i < shown.length; i++) {
            Section section = sections.get(i);
            int rows = section.rows().size();
            if (shown[i] > 0 && section.detail()) {
                String summary = section.title() + " (" + Numbers.grouped(rows) + ")";
                blocks.add(new Block.Folded(summary, List.of(section.body(shown[i]))));
            } else if (shown[i] > 0) {
                blocks.add(new Block.Heading(4, section.title()));
                blocks.add(section.body(shown[i]));
            }
            if (shown[i] < rows) {
                leftOut.add(Numbers.counted(rows - shown[i], "row") + " of \"" + section.title() + "\"");
            }
        }
        if (leftOut.length() > 0) {
            blocks.add(new Block.Paragraph(
                    Line.of("Left out to fit a comment: " + leftOut + ". The text and JSON formats have them all.")));
        }
        return blocks.isEmpty() ? firstLine : firstLine + "\n" + MarkdownWriter.write(blocks);
    }

    private static Section clipped(Section section) {
        List<List<Line>> rows = section.rows().stream()
                .map(row -> row.stream().map(Comment::clipped).toList())
                .toList();
        return new Section(section.title(), section.detail(), section.columns(), rows);
    }

    private static Line clipped(Line line) {
        Line clipped = new Line(
                line.spans().stream().limit(MAX_SPANS).map(Comment::clipped).toList());
        return line.spans().size() > MAX_SPANS ? clipped.text(" ...") : clipped;
    }

    private static Line.Span clipped(Line.Span span) {
        String text = span.text();
        if (text.codePointCount(0, text.length()) <= MAX_SPAN_LENGTH) {
            return span;
        }
        String start = text.substring(0, text.offsetByCodePoints(0, MAX_SPAN_LENGTH));
        return new Line.Span(span.style(), start + "...", span.target());
    }
}
