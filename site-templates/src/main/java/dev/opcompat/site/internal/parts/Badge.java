package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;

/**
 * A small image of one verdict, for a README.
 *
 * @param path of its file, from the site's root
 * @param target the page and anchor that it should link, from the site's root
 */
public record Badge(String backend, Verdict verdict, String path, String target) {
    private static final int PADDING = 7;

    String description() {
        return label() + ": " + verdict.label();
    }

    /** What to paste into a README that lies at the site's root. */
    String snippet() {
        return "[![" + label().replaceAll("[^\\w .@+-]", "") + "](" + path + ")](" + HtmlWriter.href(target) + ")";
    }

    int width() {
        return widthOf(label()) + widthOf(verdict.label());
    }

    /** The file's content. */
    public String svg() {
        int left = widthOf(label());
        int right = widthOf(verdict.label());
        Html out = new Html();
        out.add("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"20\" role=\"img\">", width())
                .add("<title>{}</title>", description())
                .add("<clipPath id=\"round\"><rect width=\"{}\" height=\"20\" rx=\"3\"/></clipPath>", width())
                .add("<g clip-path=\"url(#round)\"><rect width=\"{}\" height=\"20\" fill=\"#3d444d\"/>", width())
                .add("<rect x=\"{}\" width=\"{}\" height=\"20\" fill=\"{}\"/></g>", left, right, colour())
                .add("<g fill=\"#fff\" font-family=\"Verdana,DejaVu Sans,sans-serif\" font-size=\"11\">");
        text(label(), 0, out);
        text(verdict.label(), left, out);
        return out.add("</g></svg>\n").toString();
    }

    private String label() {
        return Scale.fitted(Line.of(backend).plain(), 40);
    }

    private String colour() {
        return switch (verdict) {
            case RUNS -> "#1a7f37";
            case FALLS_BACK -> "#9a6700";
            case UNCERTAIN -> "#7048c8";
            case BLOCKED -> "#cf222e";
        };
    }

    /** The text is stretched to its estimated width, so that it fits in whatever font the reader has. */
    private static void text(String text, int start, Html out) {
        out.add(
                "<text x=\"{}\" y=\"14\" textLength=\"{}\">{}</text>",
                start + PADDING,
                widthOf(text) - 2 * PADDING,
                text);
    }

    private static int widthOf(String text) {
        return 2 * PADDING + text.codePoints().map(Badge::tenthsOfAPixel).sum() / 10;
    }

    private static int tenthsOfAPixel(int character) {
        if ("ijlfrt .-_".indexOf(character) >= 0) {
            return 41;
        }
        return "mw@+".indexOf(character) >= 0 || character > 127 ? 105 : 67;
    }
}
