package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One bar cut into pieces, with a legend: the shares of a whole, or a program's segments in order.
 *
 * @param unit what the pieces' sizes count, such as {@code Operators}
 */
public record Strip(Line title, String unit, List<Piece> pieces) implements Part {
    /** The narrowest piece that has room for its number on a phone. */
    private static final double LABELLED = 0.09;

    public Strip {
        pieces = List.copyOf(pieces);
    }

    /**
     * One piece.
     *
     * @param kind its entry in the legend
     * @param tone a class of the stylesheet
     * @param name what a pointer over it reveals
     */
    public record Piece(String kind, String tone, String name, long size) {}

    /** A piece with its place in the drawing. The label is empty where it would not fit. */
    public record Drawn(Piece piece, String x, String width, String label) {}

    /** The pieces of one kind together. */
    public record Total(String kind, String tone, String size, double share) {
        public String percent() {
            return Scale.percent(share);
        }
    }

    public List<Drawn> drawn() {
        long whole = whole();
        long before = 0;
        List<Drawn> drawn = new ArrayList<>();
        for (Piece piece : pieces) {
            double share = Scale.share(piece.size(), whole);
            if (share > 0) {
                String label = share < LABELLED ? "" : Numbers.grouped(piece.size());
                drawn.add(new Drawn(piece, Scale.position(Scale.share(before, whole)), Scale.length(share), label));
            }
            before += piece.size();
        }
        return drawn;
    }

    public List<Total> legend() {
        Map<String, List<Piece>> byKind = new LinkedHashMap<>();
        pieces.forEach(piece ->
                byKind.computeIfAbsent(piece.kind(), kind -> new ArrayList<>()).add(piece));
        List<Total> totals = new ArrayList<>();
        byKind.forEach((kind, alike) -> {
            long size = alike.stream().mapToLong(Piece::size).sum();
            if (size > 0) {
                totals.add(new Total(kind, alike.get(0).tone(), Numbers.grouped(size), Scale.share(size, whole())));
            }
        });
        return totals;
    }

    private long whole() {
        return pieces.stream().mapToLong(Piece::size).sum();
    }

    @Override
    public String template() {
        return "strip";
    }

    @Override
    public String markdown() {
        return Markdown.of(
                new Block.Paragraph(title),
                new Block.Table(
                        List.of(Column.text("Part"), Column.number(unit), Column.number("Share"), Column.text("Chart")),
                        legend().stream()
                                .map(total -> List.of(
                                        Line.of(total.kind()),
                                        Line.of(total.size()),
                                        Line.of(total.percent()),
                                        Markdown.bar(total.share())))
                                .toList()));
    }
}
