package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Html;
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

    /** The pieces of one kind together. */
    private record Total(String kind, String tone, String size, double share) {
        String percent() {
            return Scale.percent(share);
        }
    }

    private List<Total> legend() {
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
    public void draw(Html out) {
        out.add("<figure class=\"chart strip\">\n<figcaption>{}</figcaption>\n", title)
                .add("<svg width=\"100%\" height=\"34\" aria-hidden=\"true\">\n");
        long whole = whole();
        long before = 0;
        for (Piece piece : pieces) {
            drawPiece(piece, Scale.position(Scale.share(before, whole)), Scale.share(piece.size(), whole), out);
            before += piece.size();
        }
        out.add("</svg>\n<ul class=\"key\">\n");
        for (Total total : legend()) {
            out.add(
                    "<li>{} <span>{} ({})</span></li>\n",
                    Line.EMPTY.status(total.kind(), total.tone()),
                    total.size(),
                    total.percent());
        }
        out.add("</ul>\n</figure>\n");
    }

    private static void drawPiece(Piece piece, String x, double share, Html out) {
        if (share == 0) {
            return;
        }
        out.add("<g class=\"{}\"><title>{}</title>", piece.tone(), piece.name())
                .add("<rect height=\"34\" x=\"{}\" width=\"{}\"></rect>", x, Scale.length(share));
        if (share >= LABELLED) {
            out.add("<text dx=\"7\" y=\"22\" x=\"{}\">{}</text>", x, Numbers.grouped(piece.size()));
        }
        out.add("</g>\n");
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
