package dev.opcompat.site;

import static dev.opcompat.site.SiteTest.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a reader would misread, were it not spelt out. */
class CaveatsTest {
    private static final String NOT_RUN = "converted and not run";
    private static final Opcompat CORE_ML = Opcompat.create().withBackends(List.of("coreml"));
    private static final Report REPORT =
            CORE_ML.inspect(List.of(Path.of("../analyzer-core/src/test/resources/shipped/bfloat16_convolution.pt2")));
    private static final Map<String, String> PAGES = texts(Site.of(REPORT).withBackendPages(CORE_ML));

    @Test
    void aFindingOnNoCallNamesNoOperator() {
        assertThat(Format.TEXT.renderBriefly(REPORT))
                .contains("blocked the model's inputs or weights", "blocked the model's outputs (1 place)")
                .doesNotContain("builtins.");
        assertThat(PAGES.get("programs/bfloat16_convolution.html"))
                .contains("<span class=\"subject\">the model's outputs</span>")
                .contains("converter-fails:builtins.return");
        assertThat(PAGES.get("index.html")).doesNotContain(">builtins.");
        assertThat(PAGES.get("operators.html")).doesNotContain("builtins.input", "builtins.return");
    }

    @Test
    void answersOnOperatorsSayThatCoreMlWasNotRun() {
        assertThat(PAGES.get("operators.html")).contains(NOT_RUN);
        assertThat(Format.TEXT.renderExplanations(CORE_ML.explain("F.gelu"))).contains(NOT_RUN);
        assertThat(Format.TEXT.renderCoverage(CORE_ML.coverage("python"))).contains(NOT_RUN);
    }

    @Test
    void pagesLinkTheManualThatTheSiteHolds() {
        assertThat(PAGES.get("manual.html")).contains("id=\"coreml\"", "id=\"reading-a-report\"");
        assertThat(PAGES.get("backends/coreml.html")).contains("href=\"../manual.html#coreml\"");
        assertThat(PAGES.get("programs/bfloat16_convolution.html"))
                .contains("href=\"../manual.html#reading-a-report\"");
        assertThat(PAGES.get("glossary.html")).contains("href=\"manual.html#fixes\"");
    }
}
