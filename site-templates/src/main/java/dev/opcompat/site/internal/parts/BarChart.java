package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Labelled bars. Negative values make it a chart of changes, with its zero line inside.
 *
 * @param subject what a bar stands for, such as {@code Operator}
 * @param unit what its length measures, such as {@code Calls}
 */
public record BarChart(String title, String subject, String unit, List<Bar> bars) implements Part {
    private static final int ROW_HEIGHT = 34;
    /** What fits on a phone beside the value. */
    private static final int ROW_CHARACTERS = 42;

    private static final int LEAST_LABEL = 12;

    public BarChart {
        bars = List.copyOf(bars);
    }

    /**
     * One bar.
     *
     * @param text the value for people; it also says in words whatever the tone says in colour
     * @param tone a class of the stylesheet; may be empty
     */
    public record Bar(String label, long value, String text, String tone) {
        public Bar {
            label = Line.of(label).plain();
        }
    }

    /** A bar with its place in the drawing. */
    public record Drawn(Bar bar, String shortLabel, int y, String x, String width) {}

    public List<Drawn> drawn() {
        double lowest = Math.min(0, bars.stream().mapToLong(Bar::value).min().orElse(0));
        double span = Math.max(0, bars.stream().mapToLong(Bar::value).max().orElse(0)) - lowest;
        List<Drawn> drawn = new ArrayList<>();
        for (Bar bar : bars) {
            drawn.add(new Drawn(
                    bar,
                    Scale.fitted(
                            bar.label(),
                            Math.max(LEAST_LABEL, ROW_CHARACTERS - bar.text().length())),
                    drawn.size() * ROW_HEIGHT,
                    Scale.position(Scale.share(Math.min(0, bar.value()) - lowest, span)),
                    Scale.length(Scale.share(Math.abs((double) bar.value()), span))));
        }
        return drawn;
    }

    public int height() {
        return bars.size() * ROW_HEIGHT;
    }

    /** For those who cannot see it. */
    public String description() {
        return bars.stream()
                .map(bar -> bar.label() + ": " + bar.text())
                .collect(Collectors.joining("; ", title + ". ", ""));
    }

    @Override
    public String template() {
        return "bar-chart";
    }

    @Override
    public String markdown() {
        double longest = bars.stream()
                .mapToDouble(bar -> Math.abs((double) bar.value()))
                .max()
                .orElse(0);
        return Markdown.of(new Block.Table(
                List.of(Column.text(subject), Column.number(unit), Column.text(title)),
                bars.stream()
                        .map(bar -> List.of(
                                Line.ofCode(bar.label()),
                                Line.of(bar.text()),
                                Markdown.bar(Scale.share(Math.abs((double) bar.value()), longest))))
                        .toList()));
    }
}
