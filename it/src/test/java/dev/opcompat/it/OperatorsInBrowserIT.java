package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Looks up operators as someone who knows only PyTorch's Python names. */
class OperatorsInBrowserIT extends ExampleSiteReader {
    private static final String ROWS = ".operators tr[id] > th a";

    @Test
    void anOperatorIsFoundFirstByTheNameThatPeopleWrite() {
        browser.open(root + "operators.html");
        browser.find("body").sendKeys("/");
        browser.focused().sendKeys("F.grid_sample");
        assertThat(browser.shown(ROWS)).startsWith("aten.grid_sampler.default");

        Map.of(
                        "grid_sample", "aten.grid_sampler.default",
                        "torch.cummax", "aten.cummax.default",
                        "LayerNorm", "aten.layer_norm.default",
                        "nn.Conv2d", "aten.conv2d.default",
                        "nn.LSTM", "aten.lstm.input",
                        "x.softmax", "aten.softmax.int",
                        "scores.topk(3)", "aten.topk.default",
                        "aten::lgamma.default", "aten.lgamma.default",
                        "torch.ops.aten.add.Scalar", "aten.add.Scalar")
                .forEach((typed, first) -> assertThat(search(typed)).as(typed).startsWith(first));
        assertThat(search("grid_sample")).noneMatch(name -> name.contains("._") || name.contains("backward"));
    }

    @Test
    void anOpenedRowSaysEveryLimitAndTheRecipe() {
        assertThat(details("aten.topk.default"))
                .contains("topk(Tensor self", "k must be static and at most 3840", "TensorRT has no complex dtypes");
        assertThat(browser.shown(".about li")).noneMatch(limit -> limit.contains("complex"));
        assertThat(details("aten.cummax.default"))
                .containsPattern("falls back tensorrt\\s+It has no converter")
                .contains("Called by keyword_spotter", "Recipe for onnx", "def cummax(");
    }

    @Test
    void cellsTellBlockedFromFallsBackAndAgreeWithTheModels() {
        browser.open(root + "operators.html");

        assertThat(cell("aten.cummax.default", "onnx")).isEqualTo("blocked");
        assertThat(cell("aten.cummax.default", "tensorrt")).isEqualTo("falls back");
        assertThat(cell("aten.grid_sampler.default", "executorch-xnnpack")).isEqualTo("falls back");
        assertThat(cell("aten.relu.default", "tensorrt")).isEqualTo("yes");
        assertThat(cell("aten.mean.out", "executorch-xnnpack")).isEqualTo("yes");
        assertThat(cell("delegate.XnnpackBackend.default", "executorch-xnnpack"))
                .isEqualTo("yes");
        assertThat(cell("delegate.XnnpackBackend.default", "onnx")).isEqualTo("n/a");
    }

    @Test
    void choosingABackendShowsItsColumnAlone() {
        browser.open(root + "operators.html");
        browser.find("select[name=column]").sendKeys("on tensorrt");
        assertThat(browser.shown(".backend .name")).containsExactly("tensorrt");

        browser.find("select[name=state]").sendKeys("partly");
        assertThat(browser.shown(".operators td[class]")).isNotEmpty().containsOnly("partly");
    }

    @Test
    void internalOperatorsAreAPageAwayAndKeepTheirAddresses() {
        browser.open(root + "operators.html");
        assertThat(search("prims.zeta")).doesNotContain("prims.zeta.default");
        browser.find(".postscript a").click();
        browser.focused().sendKeys("/");
        browser.focused().sendKeys(Keys.ENTER);
        assertThat(opened()).contains("prims::zeta(");

        browser.open(root + "operators.html#prims.zeta.default");
        assertThat(browser.url()).contains("operators-internal.html");
        assertThat(opened()).contains("prims::zeta(");
    }

    @Test
    void theFirstSearchNeedsLittleToBeLoadedOrLaidOut() throws IOException {
        browser.open(root + "operators.html");

        assertThat(Files.size(site.resolve("operators.html"))).isLessThan(1 << 20);
        assertThat(browser.shown(ROWS)).hasSize(100);
        assertThat(browser.requests()).noneMatch(url -> url.endsWith("-details.js"));
    }

    @Test
    void onAPhoneAnOpenedRowIsAsWideAsTheTableAndNamesTheBackends() throws IOException {
        browser.emulate(375, "screen", "dark", true);
        details("aten.topk.default");

        assertThat((Long) browser.evaluate("document.querySelector('.about:not([hidden]) td').offsetWidth"))
                .isGreaterThan(320);
        assertThat(browser.shown(".about h3")).contains("partly tensorrt");
        assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                .isLessThanOrEqualTo(375);
        browser.evaluate("document.querySelectorAll('tbody tr:nth-child(n+6)').forEach(row => row.remove())");
        assertThat(browser.accessibilityViolations()).isEmpty();
    }

    @Test
    void withoutScriptsTheOperatorsOfTheModelsStillOpen() {
        browser.emulate(1280, "screen", "light", false);
        browser.open(root + "glossary.html");
        browser.open(root + "operators.html#aten.cummax.default");

        assertThat(browser.shown(".about")).singleElement().asString().contains("It has no converter.");
    }

    private static List<String> search(String text) {
        browser.evaluate(
                "Object.assign(arguments[0], {value: arguments[1]}).dispatchEvent(new Event('input', {bubbles: true}))",
                browser.find("input[type=search]"),
                text);
        return browser.shown(ROWS);
    }

    private static String details(String operator) {
        browser.open(root + "glossary.html");
        browser.open(root + "operators.html#" + operator);
        return opened();
    }

    /** The text of the one opened row, once its details have come. */
    private static String opened() {
        return (String) browser.evaluate("""
                new Promise(resolve => (function look() {
                    const row = document.querySelector('.about:not([hidden]):has(h3)');
                    row ? resolve(row.textContent) : setTimeout(look, 20);
                })())""");
    }

    private static Object cell(String operator, String backend) {
        return browser.evaluate("""
                document.getElementById(arguments[0]).cells[[...document.querySelectorAll('.backend .name')]
                    .find(name => name.textContent === arguments[1]).parentElement.cellIndex].textContent""", operator, backend);
    }
}
