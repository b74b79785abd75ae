package dev.opcompat.site.internal.parts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartsTest {
    @Test
    void changesGrowBothWaysFromTheZeroLine() {
        BarChart chart = new BarChart(
                "t", "s", "u", List.of(new BarChart.Bar("up", 3, "+3", ""), new BarChart.Bar("down", -1, "-1", "")));

        assertThat(chart.drawn())
                .extracting(BarChart.Drawn::x, BarChart.Drawn::width)
                .containsExactly(tuple("25.0%", "75.0%"), tuple("0.0%", "25.0%"));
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

        assertThat(strip.drawn()).extracting(Strip.Drawn::x).containsExactly("0.0%", "50.0%", "50.1%");
        assertThat(strip.legend())
                .extracting(Strip.Total::size, Strip.Total::percent)
                .containsExactly(tuple("999", ">99%"), tuple("1", "<1%"));
    }

    @Test
    void aLongLabelLosesItsMiddleButNoHalfCharacter() {
        assertThat(Scale.fitted("😀😀😀😀😀😀x", 5)).isEqualTo("😀😀…😀x");
    }
}
