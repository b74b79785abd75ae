package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** A model's page: its findings, their pictures, and its badges. */
class FindingsInBrowserIT extends ExampleSiteReader {
    private static final String FORECASTER = "programs/sales_forecaster.html";
    private static final String SPOTTER = "programs/keyword_spotter.html";
    private static final String CARDS = ".finding > summary > .subject";
    private static final String SEARCH = "#findings input[type=search]";

    /** By way of another page, as a link that only changes the anchor does not load anything. */
    private static void arriveAt(String address) {
        browser.open(root + "glossary.html");
        browser.open(root + address);
    }

    private static void clickVerdict(String backend) {
        browser.follow(".verdicts a[href='#on-" + backend + "']");
    }

    @Test
    void aCellOfTheMatrixLeadsToTheFindingAndItsSourceLine() {
        browser.open(root + "index.html");

        browser.find("td.blocked a[href*='sales_forecaster']").click();

        assertThat(browser.url()).isEqualTo(root + FORECASTER + "#on-onnx");
        assertThat(browser.find(FINDING).getText())
                .containsSubsequence("blocked", "has no converter", "opcompat fix", "torch.lgamma(counts + 1)");
        assertThat(browser.isInView(FINDING + " .remedies")).isTrue();
        assertThat(browser.isInView("#findings select")).isTrue();
    }

    @Test
    void aVerdictShowsOnlyWhatHoldsForItsBackend() {
        arriveAt(FORECASTER + "#on-tensorrt");

        assertThat(browser.shown(CARDS)).containsExactly("aten.lgamma.default");
        assertThat(browser.shown(".effects .status")).containsExactly("fallback");
        assertThat(browser.find(FINDING).getText())
                .contains("falls back to PyTorch", "the backend's part ends")
                .doesNotContain("blocked", "What to do", "prims.lgamma");

        browser.find("#findings select").sendKeys("All");
        assertThat(browser.shown(".effects .status")).startsWith("blocked", "fallback");
    }

    @Test
    void aChosenBackendsWorstFindingComesFirst() {
        arriveAt("programs/speech_denoiser.html#on-executorch-xnnpack");

        assertThat(browser.shown(".effects .status"))
                .contains("blocked", "fallback")
                .isSorted();
    }

    @Test
    void theLinkOfAnyBackendsFindingOpensTheSharedCardAtThatBackend() {
        arriveAt(FORECASTER + "#executorch.not-core-aten.aten.lgamma.default");

        assertThat(browser.shown(".permalink")).containsExactly("not-core-aten:aten.lgamma.default");
        assertThat(browser.shown(".lowering[open] > summary"))
                .singleElement()
                .asString()
                .contains("executorch");
        assertThat(browser.isInView(".reasons > .sought")).isTrue();
    }

    @Test
    void aLinkToAFoldedFindingOpensItAndLooksLikeALink() {
        arriveAt(SPOTTER + "#executorch-xnnpack.no-converter.aten.argmax.default");

        assertThat(browser.isInView(".finding:target .permalink")).isTrue();
        String colourOfLinks = browser.find("footer a").getCssValue("color");
        assertThat(browser.find(".finding:target .permalink").getCssValue("color"))
                .isEqualTo(colourOfLinks);
        assertThat(browser.find(".verdict a").getCssValue("text-decoration-line"))
                .isEqualTo("underline");
    }

    @Test
    void aBackendsNameFindsItsFindingsAndNotThoseThatRecommendIt() {
        arriveAt(SPOTTER);

        browser.find(SEARCH).sendKeys("tensorrt");

        assertThat(browser.shown(CARDS)).containsExactly("aten.cummax.default");
    }

    @Test
    void aVerdictClearsTheSearchEveryTime() {
        arriveAt(SPOTTER);
        for (int time = 0; time < 2; time++) {
            browser.find(SEARCH).sendKeys(time == 0 ? "cummax" : "nothing");

            clickVerdict("executorch-xnnpack");

            assertThat(browser.shown(CARDS)).contains("aten.cummax.default", "aten.argmax.default");
        }
    }

    @Test
    void aLinkToAnotherBackendsFindingUndoesTheChoice() {
        arriveAt(SPOTTER + "#on-onnx");

        browser.follow(".tree a[href*='argmax'][href^='#executorch-xnnpack']");

        assertThat(browser.isInView(".cause.sought .permalink[href*=argmax]")).isTrue();
    }

    @Test
    void theSlashKeySelectsTheOldQuery() {
        arriveAt(SPOTTER);
        browser.find(SEARCH).sendKeys("cummax");
        browser.evaluate("document.activeElement.blur()");

        browser.find("body").sendKeys("/");
        browser.focused().sendKeys("argmax");

        assertThat(browser.shown(CARDS)).containsExactly("aten.argmax.default");
    }

    @Test
    void aTermLeadsToItsMeaning() {
        arriveAt(FORECASTER);

        browser.find(FINDING + " a[href$='#lowering']").click();

        assertThat(browser.shown(":target dt")).containsExactly("Lowering");
    }

    @ParameterizedTest
    @ValueSource(strings = {"speech_denoiser", "gesture_classifier_int8", "pose_tracker", "intent_classifier"})
    void onAPhoneEveryLabelOfAPictureIsLegibleAndHasItsOwnRoom(String model) {
        browser.emulate(375, "screen", "dark", true);
        browser.open(root + "programs/" + model + ".html");
        browser.evaluate("document.querySelectorAll('#findings details').forEach(details => details.open = true)");

        assertThat(browser.shown(".picture text")).isNotEmpty();
        assertThat(browser.strings("""
                [...document.querySelectorAll('.picture')].flatMap(picture => {
                    const frame = picture.getBoundingClientRect();
                    const labels = [...picture.querySelectorAll('text')].map(text => [text, text.getBoundingClientRect()]);
                    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
                    return labels
                        .filter(([text, box]) => box.left < frame.left || box.right > frame.right || box.height < 10
                            || labels.some(([other, its]) => other !== text && overlap(box, its)))
                        .map(([text]) => text.textContent);
                })""")).isEmpty();
        assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(375);
    }

    @Test
    void onAPhoneNoUnfoldedTableHasAColumnOffTheEdge() {
        browser.emulate(375, "screen", "light", true);
        browser.open(root + SPOTTER);

        assertThat(browser.shown("#signature td")).anyMatch(cell -> cell.contains("<= 64"));
        assertThat(browser.strings("[...document.querySelectorAll('.scrolls')]"
                        + ".filter(e => e.checkVisibility() && e.firstElementChild.offsetWidth > e.clientWidth)"
                        + ".map(e => e.textContent)"))
                .isEmpty();
    }

    @Test
    void withoutScriptsALinkStillUnfoldsItsCard() {
        browser.emulate(1280, "screen", "light", false);

        arriveAt("programs/speech_denoiser.html#tensorrt.no-converter.aten.stft.default");

        assertThat(browser.shown(".cause:has(> :target) .place pre"))
                .singleElement()
                .asString()
                .contains("torch.stft");
    }

    @Test
    void aBadgeIsCopiedWithTheWholeAddress() {
        arriveAt(FORECASTER);
        browser.find(".address input").sendKeys("https://example.org/our (new) models/index.html");

        browser.find(".badges button").click();
        browser.find(SEARCH).sendKeys(Keys.chord(Keys.CONTROL, "v"));

        String site = "https://example.org/our%20%28new%29%20models/";
        assertThat(browser.find(SEARCH).getDomProperty("value"))
                .startsWith("[![onnx@")
                .endsWith("](" + site + "badges/sales_forecaster/onnx.svg)](" + site + FORECASTER + "#on-onnx)");
        assertThat(browser.shown(".badges button")).startsWith("Copied", "Copy");
    }

    @Test
    void printShowsFoldedFindingsAndNoControls() {
        browser.emulate(794, "print", "dark", true);
        browser.open(root + FORECASTER);

        assertThat(browser.shown(".finding:not([open]) .reasons")).isNotEmpty();
        assertThat(browser.shown(".reasons details:not([open]) p")).isNotEmpty();
        assertThat(browser.shown("nav, .filters")).isEmpty();
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo("rgba(255, 255, 255, 1)");
    }
}
