package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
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

    /** For those who cannot see it. */
    private String description() {
        return bars.stream()
                .map(bar -> bar.label() + ": " + bar.text())
                .collect(Collectors.joining("; ", title + ". ", ""));
    }

    @Override
    public void draw(Html out) {
        out.add("<figure class=\"chart\">\n<figcaption>{}</figcaption>\n", title)
                .add(
                        "<svg width=\"100%\" height=\"{}\" role=\"img\" aria-label=\"{}\">\n",
                        bars.size() * ROW_HEIGHT, description());
        long lowest = 0;
        long highest = 0;
        for (Bar bar : bars) {
            lowest = Math.min(lowest, bar.value());
            highest = Math.max(highest, bar.value());
        }
        double span = (double) highest - lowest;
        int y = 0;
        for (Bar bar : bars) {
            String shortLabel = Scale.fitted(
                    bar.label(),
                    Math.max(LEAST_LABEL, ROW_CHARACTERS - bar.text().length()));
            out.add("<g class=\"{}\" transform=\"translate(0 {})\"><title>{}</title>", bar.tone(), y, bar.label())
                    .add(
                            "<text y=\"13\">{}</text><text class=\"value\" x=\"100%\" y=\"13\">{}</text>",
                            shortLabel, bar.text())
                    .add("<rect class=\"track\" x=\"0\" y=\"19\" width=\"100%\" height=\"7\" rx=\"2\"/>")
                    .add(
                            "<rect x=\"{}\" y=\"19\" width=\"{}\" height=\"7\" rx=\"2\"/></g>\n",
                            Scale.position(Scale.share((double) Math.min(0, bar.value()) - lowest, span)),
                            Scale.length(Scale.share(Math.abs((double) bar.value()), span)));
            y += ROW_HEIGHT;
        }
        out.add("</svg>\n</figure>\n");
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
