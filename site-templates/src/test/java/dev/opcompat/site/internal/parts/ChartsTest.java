package dev.opcompat.site.internal.parts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartsTest {
    private static String drawn(Part part) {
        Html out = new Html();
        part.draw(out);
        return out.toString();
    }

    @Test
    void changesGrowBothWaysFromTheZeroLine() {
        BarChart chart = new BarChart(
                "t", "s", "u", List.of(new BarChart.Bar("up", 3, "+3", ""), new BarChart.Bar("down", -1, "-1", "")));

        assertThat(drawn(chart))
                .containsSubsequence(
                        "<rect x=\"25.0%\" y=\"19\" width=\"75.0%\"", "<rect x=\"0.0%\" y=\"19\" width=\"25.0%\"");
    }

    @Test
    void aStripKeepsItsPiecesInOrderAndTotalsThemByKind() {
        Strip strip = new Strip(
                Line.EMPTY,
                "Calls",
                List.of(
                        new Strip.Piece("a", "", "", 500),
                        new Strip.Piece("b", "", "", 1),
                        new Strip.Piece("a", "", "", 499)));

        assertThat(drawn(strip))
                .containsSubsequence(
                        "x=\"0.0%\" width", "x=\"50.0%\" width", "x=\"50.1%\" width", "999 (&gt;99%)", "1 (&lt;1%)");
    }

    @Test
    void aLongLabelLosesItsMiddleButNoHalfCharacter() {
        assertThat(Scale.fitted("😀😀😀😀😀😀x", 5)).isEqualTo("😀😀…😀x");
    }
}
