package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** What holds for every page of a site. */
class SiteInBrowserIT extends ExampleSiteReader {
    private static final String MODELS = ".matrix tbody th";
    private static final List<String> PAGES = List.of(
            "index.html",
            "programs/sales_forecaster.html",
            "programs/speech_denoiser.html",
            "comparison.html",
            "backends.html",
            "backends/onnx.html",
            "glossary.html",
            "manual.html",
            "operators.html");

    @Test
    void theMatrixFiltersAndSorts() {
        browser.open(root + "index.html");

        browser.find(".matrix thead .number button").click();
        assertThat(browser.shown(MODELS)).startsWith("resnet18", "intent_classifier");

        browser.find("input[type=search]").sendKeys("ER");
        assertThat(browser.shown(MODELS))
                .contains("intent_classifier", "sales_forecaster")
                .doesNotContain("resnet18");

        browser.find("select[name=state]").sendKeys("blocked");
        browser.find("select[name=column]").sendKeys("on onnx");
        assertThat(browser.shown(MODELS)).contains("sales_forecaster").doesNotContain("intent_classifier");
    }

    @Test
    void theFirstTabStopSkipsToTheContent() {
        browser.open(root + "backends.html");

        browser.find("body").sendKeys(Keys.TAB);
        browser.focused().sendKeys(Keys.ENTER);

        assertThat(browser.url()).endsWith("#content");
    }

    @Test
    void everyLinkLeadsToAFileAndAnAnchorThatExist() throws IOException {
        Set<String> targets = new HashSet<>();
        Set<String> links = new TreeSet<>();
        try (Stream<Path> files = Files.walk(site)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String url = file.toUri().toString();
                targets.add(url);
                if (url.endsWith(".html")) {
                    browser.open(url);
                    browser.strings("[...document.querySelectorAll('[id]')].map(e => e.id)")
                            .forEach(id -> targets.add(url + "#" + id));
                    links.addAll(browser.strings("[...document.links].map(link => link.href)"));
                }
            }
        }

        assertThat(links)
                .hasSizeGreaterThan(100)
                .filteredOn(link -> !targets.contains(link))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1280, light", "375, dark"})
    void pagesAreAccessibleAndFitTheScreen(int width, String colourScheme) throws IOException {
        browser.emulate(width, "screen", colourScheme, true);
        for (String page : PAGES) {
            browser.open(root + page);
            // Thousands of rows that are built alike would take axe minutes.
            browser.evaluate("document.querySelectorAll('tbody tr:nth-child(n+25)').forEach(row => row.remove())");
            browser.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)");

            assertThat(browser.accessibilityViolations()).as(page).isEmpty();
            assertThat((Long) browser.evaluate("document.documentElement.scrollWidth"))
                    .as(page)
                    .isLessThanOrEqualTo(width);
        }
    }

    @Test
    void theAccessibilityCheckCanFail() throws IOException {
        browser.open(root + "backends.html");
        browser.evaluate("document.querySelector('h1').style.color = '#eee'");

        assertThat(browser.accessibilityViolations()).singleElement().asString().startsWith("color-contrast");
    }

    @Test
    void hostileNamesAndStackTracesStayText() {
        browser.open(root + "programs/a-amp-b.html");

        assertThat(browser.shown("h1")).containsExactly("a&amp;b");
        assertThat(browser.shown(FINDING + " .place pre"))
                .singleElement()
                .asString()
                .startsWith(HOSTILE);
        assertThat(browser.shown(".tree code")).anyMatch(name -> name.startsWith("</pre></text><img"));
        assertThat(browser.find(".notes").getText()).contains(HOSTILE, "picture link");
        assertThat(browser.evaluate("document.querySelectorAll('main script, [onerror], .notes :is(a, img)').length"))
                .isEqualTo(0L);
    }

    @Test
    void withoutScriptsEverythingIsStillThere() {
        browser.emulate(1280, "screen", "light", false);
        browser.open(root + "index.html");
        assertThat(browser.shown(".filters")).isEmpty();

        browser.find("td.blocked a[href*='sales_forecaster']").click();

        assertThat(browser.find(FINDING).getText()).contains("torch.lgamma(counts + 1)");
        assertThat(browser.shown(FINDING + " .picture text")).contains("prims.lgamma", "float32[1, 16]");
        assertThat(browser.shown("svg text")).contains("aten.linear.default");
    }

    @Test
    void worksUnderASubPathOfAServer() throws IOException {
        String subPath = "/team/docs/";
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext(subPath, exchange -> {
            Path file = site.resolve(exchange.getRequestURI().getPath().substring(subPath.length()));
            exchange.getResponseHeaders().set("Content-Type", Files.probeContentType(file));
            exchange.sendResponseHeaders(200, Files.size(file));
            Files.copy(file, exchange.getResponseBody());
            exchange.close();
        });
        server.start();
        try {
            String served = "http://127.0.0.1:" + server.getAddress().getPort() + subPath;
            browser.open(served + "index.html");
            browser.find("td.blocked a[href*='sales_forecaster']").click();
            assertThat(browser.shown(FINDING)).hasSize(1);
            assertThat(browser.find(".badges input").getDomProperty("value"))
                    .endsWith("](" + served + "badges/sales_forecaster/onnx.svg)](" + served
                            + "programs/sales_forecaster.html#on-onnx)");

            assertThat(browser.requests())
                    .contains(served + "badges/sales_forecaster/onnx.svg")
                    .allMatch(url -> url.startsWith(served));
        } finally {
            browser.open("data:,");
            server.stop(0);
        }
    }
}
