package dev.opcompat.site.internal.charts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChartsTest {
    @Test
    void changesGrowBothWaysFromTheZeroLine() {
        BarChart chart = BarChart.of(
                "t",
                "s",
                "u",
                List.of(new BarChart.Value("up", 3, "+3", ""), new BarChart.Value("down", -1, "-1", "")));

        assertThat(chart.bars().stream().map(bar -> bar.x() + " " + bar.width()))
                .containsExactly("25.0% 75.0%", "0.0% 25.0%");
    }

    @Test
    void aStripKeepsItsPiecesInOrderAndTotalsThemByKind() {
        StripChart strip = StripChart.of(
                Line.EMPTY,
                "Calls",
                List.of(
                        new StripChart.Value("a", "", "", 500),
                        new StripChart.Value("b", "", "", 1),
                        new StripChart.Value("a", "", "", 499)));

        assertThat(strip.pieces()).extracting(StripChart.Piece::x).containsExactly("0.0%", "50.0%", "50.1%");
        assertThat(strip.legend().stream().map(total -> total.text() + " " + total.percent()))
                .containsExactly("999 >99%", "1 <1%");
    }

    @Test
    void aLongLabelLosesItsMiddleButNoHalfCharacter() {
        assertThat(Scale.fitted("😀😀😀😀😀😀x", 5)).isEqualTo("😀😀…😀x");
    }
}
