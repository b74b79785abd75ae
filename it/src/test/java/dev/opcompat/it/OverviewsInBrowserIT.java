package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads the pages that are about all models: the first one, the changes and the backends. */
class OverviewsInBrowserIT extends ExampleSiteReader {
    private static final String MODELS = ".matrix tbody th";

    @Test
    void theComparisonOpensWithTheOperatorSetsAndWhoTakesWhatCame() {
        browser.open(root + "comparison.html");

        assertThat(browser.shown("h2"))
                .containsSubsequence(
                        "Operators side by side", "Verdict changes", "New findings", "Added and removed models");
        assertThat(browser.evaluate("document.querySelector('.sets').getBoundingClientRect().bottom < innerHeight"))
                .isEqualTo(true);
        assertThat(browser.shown("#in-keyword_spotter .added .takers"))
                .first()
                .asString()
                .matches("blocked on onnx, .*; falls back on tensorrt.*; runs on xla.*");
    }

    @Test
    void theHeadlineCountsWhatTheTablesShow() {
        browser.open(root + "comparison.html");
        String headline = browser.find(".lede").getText();

        assertThat(browser.shown("#verdict-changes tbody tr")).hasSize(1 + number(headline, "(\\d+) more verdict"));
        assertThat(browser.shown("#new-findings .status.blocked")).hasSize(number(headline, "(\\d+) new blocker"));
        assertThat(browser.find("#new-findings").getText()).doesNotContain("gesture_classifier");
        assertThat(browser.find("#added-and-removed-models").getText()).contains("gesture_classifier");
    }

    @Test
    void aFindingWithACallLeftIsNotFixedAndANewOneLeadsToItsCard() {
        browser.open(root + "comparison.html");
        assertThat(browser.find("#fixed-findings").getText()).doesNotContain("aten.mean.dim");
        assertThat(browser.find("#partly-fixed-findings").getText()).contains("aten.mean.dim", "(1 call, was 2)");

        browser.find("#new-findings a").click();
        assertThat(browser.url()).endsWith("programs/keyword_spotter.html#onnx.no-converter.aten.cummax.default");
    }

    @Test
    void theMatrixIsInNameOrderAndSaysWhoseVersionItShows() {
        browser.open(root + "index.html");

        assertThat(browser.shown(MODELS)).hasSizeGreaterThan(5).isSortedAccordingTo(String.CASE_INSENSITIVE_ORDER);
        assertThat(browser.shown(".backend").get(0)).matches("onnx\\s+torch 2\\.\\d+");
    }

    @Test
    void choosingABackendShowsItsColumnAndTheModelsThatItJudged() {
        browser.open(root + "index.html");
        browser.find("select[name=column]").sendKeys("on tensorrt");

        assertThat(browser.shown(".backend .name")).containsExactly("tensorrt");
        assertThat(browser.shown(MODELS)).contains("resnet18").noneMatch(name -> name.endsWith(".pte"));
    }

    @Test
    void theOperatorsBeyondTheFirstTenUnfold() {
        browser.open(root + "index.html");
        assertThat(browser.shown("#blockers tbody tr")).hasSize(10);

        String summary = browser.find("#blockers summary").getText();
        browser.find("#blockers summary").click();
        assertThat(browser.shown("#blockers tbody tr")).hasSize(10 + number(summary, "(\\d+)"));
    }

    @Test
    void aBackendsPageCountsItsModelsAsTheMatrixDoes() {
        browser.open(root + "index.html");
        String share =
                browser.find("tfoot a[href='backends/executorch-xnnpack.html']").getText();
        List<String> blocked = browser.shown("td.blocked a[href$='#on-executorch-xnnpack']");
        browser.open(root + "backends/executorch-xnnpack.html");

        assertThat(browser.find(".lede").getText())
                .contains(
                        "Of " + number(share, "of (\\d+)") + " models judged, " + number(share, "(\\d+) of") + " run",
                        blocked.size() + " are blocked")
                .doesNotContain("still runs");
    }

    @Test
    void rareLimitsDoNotDecideABackendsShare() {
        browser.open(root + "backends/tensorrt.html");

        assertThat(number(browser.find(".figures").getText(), "(\\d+)%\\s+of Core ATen"))
                .isGreaterThan(50);
    }

    @ParameterizedTest
    @ValueSource(strings = {"index.html", "comparison.html", "backends.html"})
    void onAPhoneNoCellIsOffTheEdge(String page) {
        browser.emulate(375, "screen", "light", true);
        browser.open(root + page);

        assertThat(browser.shown("td")).hasSizeGreaterThan(20);
        assertThat(browser.strings("""
                        [...document.querySelectorAll('td')]
                            .filter(cell => cell.checkVisibility() && cell.getBoundingClientRect().right > innerWidth)
                            .map(cell => cell.textContent)""")).isEmpty();
    }

    private static int number(String text, String pattern) {
        MatchResult found =
                Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow();
        return Integer.parseInt(found.group(1));
    }
}
