package dev.opcompat.site.internal.charts;

import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Labelled bars. Negative values make it a chart of changes, with its zero line inside.
 *
 * @param subject what a bar stands for, such as {@code Operator}
 * @param unit what its length measures, such as {@code Calls}
 * @param description the whole chart in words, for those who cannot see it
 */
public record BarChart(String title, String subject, String unit, String description, int height, List<Bar> bars) {
    private static final int ROW_HEIGHT = 34;
    /** What fits on a phone beside the value. */
    private static final int ROW_CHARACTERS = 42;

    private static final int LEAST_LABEL = 12;

    /**
     * What a bar is to show.
     *
     * @param text the amount for people; it also says in words whatever the tone says in colour
     * @param tone a class of the stylesheet; may be empty
     */
    public record Value(String label, long amount, String text, String tone) {}

    /** A value in its place: {@code y} in pixels, {@code x} and {@code width} as percentages. */
    public record Bar(
            String label, String shortLabel, long amount, String text, String tone, int y, String x, String width) {}

    public static BarChart of(String title, String subject, String unit, List<Value> values) {
        long lowest = Math.min(0, values.stream().mapToLong(Value::amount).min().orElse(0));
        double span = (double) Math.max(
                        0, values.stream().mapToLong(Value::amount).max().orElse(0))
                - lowest;
        StringJoiner description = new StringJoiner("; ", title + ". ", "");
        List<Bar> bars = new ArrayList<>();
        for (Value value : values) {
            String label = Line.visible(value.label());
            description.add(label + ": " + value.text());
            bars.add(new Bar(
                    label,
                    Scale.fitted(
                            label,
                            Math.max(LEAST_LABEL, ROW_CHARACTERS - value.text().length())),
                    value.amount(),
                    value.text(),
                    value.tone(),
                    bars.size() * ROW_HEIGHT,
                    Scale.position(Scale.share((double) Math.min(0, value.amount()) - lowest, span)),
                    Scale.length(Scale.share(Math.abs((double) value.amount()), span))));
        }
        return new BarChart(title, subject, unit, description.toString(), bars.size() * ROW_HEIGHT, bars);
    }
}
