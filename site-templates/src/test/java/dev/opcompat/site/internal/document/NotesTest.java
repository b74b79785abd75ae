package dev.opcompat.site.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NotesTest {
    @Test
    void keepsOrdinaryMarkdownAndRanksItsHeadingsBelowThePages() {
        Notes notes = Notes.of(
                "Title\n=====\n\n## Data\n\nSee [the card](https://example.org/a) and `<b>`.\n\n| a |\n|---|\n| 1 |\n");

        assertThat(notes.html())
                .contains(
                        "<h3>Title</h3>",
                        "<h4>Data</h4>",
                        "<a href=\"https://example.org/a\">",
                        "<code>&lt;b&gt;</code>",
                        "<td>1</td>");
        assertThat(notes.markdown()).startsWith("### Title\n\n#### Data\n").contains("`<b>`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>word</script>",
                "a <img src=x> word",
                "<!-- word -->",
                "> <div>\n> word",
                "[word](javascript:x)",
                "[word](JaVaScRiPt&#58;x)",
                "[word][r]\n\n[r]: javascript:x",
                "<javascript:word>",
                "![word](local.png)",
                "[word](../other.md)",
                "[![word](a.png)](data:text/html,x)"
            })
    void htmlAndLinksToAnythingButTheWebBecomeText(String source) {
        Notes notes = Notes.of(source);

        assertThat(notes.html().replaceAll("</?(p|blockquote)>", ""))
                .contains("word")
                .doesNotContain("<");
        assertThat(notes.markdown()).contains("word").doesNotContain("<", "](", "]:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"![plot](https://example.org/p.png)", "!!![plot][r]\n\n[r]: https://example.org/p.png"})
    void anImageFromAnotherHostBecomesALink(String source) {
        assertThat(Notes.of(source).html())
                .contains("<a href=\"https://example.org/p.png\">plot</a>")
                .doesNotContain("<img");
    }

    @Test
    void closesAnOpenCodeBlock() {
        assertThat(Notes.of("````\ncode").markdown()).isEqualTo("````\ncode\n````\n");
    }

    @Test
    void thousandsOfLinksOrCellsAreShownAsTheyAre() {
        assertThat(Notes.of("|a".repeat(2000)).html()).startsWith("<p>");
        assertThat(Notes.of("|a".repeat(2001)).html()).startsWith("<pre>");
    }

    @Test
    void aPastedLogLosesItsColoursAndControlCharacters() {
        assertThat(Notes.of("\u001b[1;32mloss\u001b[0m\t0.1\0").markdown()).isEqualTo("loss\t0.1\n");
    }
}
