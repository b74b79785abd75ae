package dev.opcompat.site.internal.charts;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One bar cut into pieces, with a legend: the shares of a whole, or a program's segments in order.
 *
 * @param unit what the pieces count, such as {@code Operators}
 */
public record StripChart(Line title, String unit, List<Piece> pieces, List<Total> legend) {
    /** The narrowest piece that has room for its number on a phone. */
    private static final double LABELLED = 0.09;

    /**
     * What a piece is to show.
     *
     * @param kind its entry in the legend
     * @param tone a class of the stylesheet
     * @param name what a pointer over it reveals
     */
    public record Value(String kind, String tone, String name, long amount) {}

    /** A value in its place, as percentages. The text is empty if it would not fit. */
    public record Piece(String name, String tone, String text, String x, String width) {}

    /** The pieces of one kind together. */
    public record Total(String label, String tone, long amount, String text, String percent) {}

    public static StripChart of(Line title, String unit, List<Value> values) {
        long whole = values.stream().mapToLong(Value::amount).sum();
        List<Piece> pieces = new ArrayList<>();
        Map<String, List<Value>> byKind = new LinkedHashMap<>();
        long before = 0;
        for (Value value : values) {
            double share = Scale.share(value.amount(), whole);
            if (share > 0) {
                String text = share >= LABELLED ? Numbers.grouped(value.amount()) : "";
                String x = Scale.position(Scale.share(before, whole));
                pieces.add(new Piece(value.name(), value.tone(), text, x, Scale.length(share)));
                byKind.computeIfAbsent(value.kind(), kind -> new ArrayList<>()).add(value);
            }
            before += value.amount();
        }
        List<Total> legend = new ArrayList<>();
        byKind.forEach((kind, alike) -> {
            long amount = alike.stream().mapToLong(Value::amount).sum();
            String percent = Scale.percent(Scale.share(amount, whole));
            legend.add(new Total(kind, alike.get(0).tone(), amount, Numbers.grouped(amount), percent));
        });
        return new StripChart(title, unit, pieces, legend);
    }
}
