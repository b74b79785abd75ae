package dev.opcompat.site.internal.twins;

import dev.opcompat.site.internal.charts.BarChart;
import dev.opcompat.site.internal.charts.Scale;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.MarkdownWriter;
import dev.opcompat.site.internal.document.Notes;
import dev.opcompat.site.internal.pages.Outcome;
import dev.opcompat.site.internal.pages.Page;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Markdown page that is being written, and what Markdown has in place of charts and colours. */
final class Twin {
    private static final int BAR_LENGTH = 20;

    private final StringJoiner text = new StringJoiner("\n");

    Twin(Page.Opening opening) {
        String figures = opening.figures().stream()
                .map(figure -> figure.value() + " " + figure.label())
                .collect(Collectors.joining(" · "));
        text.add(MarkdownWriter.writePage(List.of(
                new Block.Heading(1, opening.title()),
                new Block.Paragraph(opening.lede()),
                new Block.Paragraph(Line.of(figures)))));
    }

    /** A section with nothing in it is left out. */
    void section(String title, List<Block> blocks) {
        if (!blocks.isEmpty()) {
            text.add(MarkdownWriter.writePage(joined(List.of(new Block.Heading(2, title)), blocks)));
        }
    }

    void section(String title, Notes notes) {
        text.add(MarkdownWriter.writePage(List.of(new Block.Heading(2, title)))).add(notes.markdown());
    }

    String endingWith(Line menu) {
        return text + "\n---\n\n" + MarkdownWriter.writePage(List.of(new Block.Paragraph(menu)));
    }

    static List<Block> subsection(String id, Line title, List<Block> blocks) {
        return joined(List.of(new Block.Anchor(id), new Block.Heading(3, title)), blocks);
    }

    static List<Block> joined(List<Block> first, List<Block> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    static <T> List<Block> each(List<T> items, Function<T, List<Block>> blocks) {
        return items.stream().flatMap(item -> blocks.apply(item).stream()).toList();
    }

    static Line outcome(Outcome outcome) {
        String symbol = switch (outcome.verdict()) {
            case RUNS -> "✅";
            case FALLS_BACK -> "⚠️";
            case UNCERTAIN -> "❓";
            case BLOCKED -> "⛔";
        };
        return Line.of(symbol + " ")
                .link(outcome.label(), outcome.href().target())
                .text(outcome.changed() ? " (" + outcome.note() + ")" : "");
    }

    static List<Block> barChart(BarChart chart) {
        long longest = chart.bars().stream()
                .mapToLong(bar -> Math.abs(bar.amount()))
                .max()
                .orElse(0);
        return List.of(new Block.Table(
                List.of(Column.text(chart.subject()), Column.number(chart.unit()), Column.text(chart.title())),
                chart.bars().stream()
                        .map(bar -> List.of(
                                Line.ofCode(bar.label()), Line.of(bar.text()), bar(Math.abs(bar.amount()), longest)))
                        .toList()));
    }

    static List<Block> stripChart(StripChart chart) {
        long whole = chart.legend().stream().mapToLong(StripChart.Total::amount).sum();
        return List.of(
                new Block.Paragraph(chart.title()),
                new Block.Table(
                        List.of(
                                Column.text("Part"),
                                Column.number(chart.unit()),
                                Column.number("Share"),
                                Column.text("Chart")),
                        chart.legend().stream()
                                .map(total -> List.of(
                                        Line.of(total.label()),
                                        Line.of(total.text()),
                                        Line.of(total.percent()),
                                        bar(total.amount(), whole)))
                                .toList()));
    }

    /** Only a share of nothing has no bar. */
    private static Line bar(long part, long whole) {
        int length = (int) Math.round(Scale.share(part, whole) * BAR_LENGTH);
        return Line.of(length == 0 && part > 0 ? "▏" : "█".repeat(length));
    }
}
