package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.charts.Scale;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;

/**
 * A small image of one verdict, for a README. Lengths are in pixels.
 *
 * @param path of its file, from the site's root
 * @param markdown what to paste into a README that lies at the site's root
 * @param left the half that names the backend
 * @param right the half that gives the verdict
 */
public record Badge(Verdict verdict, String path, String markdown, int width, Half left, Half right) {
    private static final int PADDING = 7;

    /** The text is stretched to its estimated width, so that it fits in whatever font the reader has. */
    public record Half(String text, int x, int width, int textX, int textWidth) {
        static Half of(String text, int x) {
            int textWidth = text.codePoints().map(Badge::tenthsOfAPixel).sum() / 10;
            return new Half(text, x, textWidth + 2 * PADDING, x + PADDING, textWidth);
        }
    }

    static Badge of(String backend, Verdict verdict, String path, Href target) {
        Half left = Half.of(Scale.fitted(Line.visible(backend), 40), 0);
        Half right = Half.of(VerdictLabel.of(verdict, backend).text(), left.width());
        String markdown = "[![" + left.text().replaceAll("[^\\w .@+-]", "") + "](" + path + ")](" + target.html() + ")";
        return new Badge(verdict, path, markdown, left.width() + right.width(), left, right);
    }

    private static int tenthsOfAPixel(int character) {
        if ("ijlfrt .-_".indexOf(character) >= 0) {
            return 41;
        }
        return "mw@+".indexOf(character) >= 0 || character > 127 ? 105 : 67;
    }
}
