package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Report;
import dev.opcompat.site.Site;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Uses a real site as a reader does. After every test, the console must be clean and no request may have left it. */
class SiteInBrowserIT {
    private static final Path EXAMPLES = Path.of("../examples/src");
    private static final String HOSTILE = "</pre></text><img src=absent.png onerror=alert(1)><script>alert(2)</script>";
    private static final String FINDING = "[id='onnx.no-converter.aten.lgamma.default']";
    private static final String MODELS = ".matrix tbody th";
    private static final List<String> PAGES = List.of(
            "index.html",
            "programs/sales_forecaster.html",
            "programs/speech_denoiser.html",
            "comparison.html",
            "backends.html",
            "backends/onnx.html",
            "operators.html");

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Path site;
    private static String root;

    @BeforeAll
    static void writeSite() throws IOException {
        browser = Browser.start();
        Path hostile = folder.resolve("a&amp;b.pt2");
        writeHostileModel(hostile);
        Files.writeString(
                folder.resolve("a&amp;b.md"), HOSTILE + "\n\n![picture](absent.png) [link](javascript:alert(3))");
        Opcompat opcompat = Opcompat.create().withPartitions(PartitionOptions.DEFAULTS);
        Report report =
                opcompat.inspect(List.of(EXAMPLES.resolve("main/models"), EXAMPLES.resolve("gallery/models"), hostile));
        site = folder.resolve("two words");
        Site.of(report)
                .withComparison(opcompat.compare(EXAMPLES.resolve("baseline"), report))
                .withBackendPages(opcompat)
                .writeTo(site);
        root = site.toUri().toString();
    }

    /** An example whose source line, source file and module are named by markup. */
    private static void writeHostileModel(Path target) throws IOException {
        try (ZipFile source = new ZipFile(
                        EXAMPLES.resolve("gallery/models/sales_forecaster.pt2").toFile());
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(target))) {
            for (ZipEntry entry : Collections.list(source.entries())) {
                String bytes = new String(source.getInputStream(entry).readAllBytes(), StandardCharsets.ISO_8859_1);
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(bytes.replace("likelihood = ", HOSTILE)
                        .replace("gallery.py", HOSTILE)
                        .replace("\"head.", "\"" + HOSTILE + ".")
                        .getBytes(StandardCharsets.ISO_8859_1));
            }
        }
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void useADesktop() {
        browser.emulate(1280, "screen", "light", true);
    }

    @AfterEach
    void nothingWentWrongOnTheWay() {
        assertThat(browser.consoleMessages()).isEmpty();
        assertThat(browser.requests()).allMatch(url -> url.startsWith(root));
    }

    @Test
    void aCellOfTheMatrixLeadsToTheFindingAndItsSourceLine() {
        browser.open(root + "index.html");

        browser.find("td.blocked a[href*='sales_forecaster']").click();

        assertThat(browser.url()).isEqualTo(root + "programs/sales_forecaster.html#on-onnx");
        assertThat(browser.find(FINDING).getText()).contains("blocked", "gallery.py:", "torch.lgamma(counts + 1)");
        assertThat(browser.evaluate("arguments[0].getBoundingClientRect().top < innerHeight", browser.find(FINDING)))
                .isEqualTo(true);
        assertThat(browser.requests()).contains(root + "opcompat.css").allMatch(url -> url.startsWith(root));
    }

    @Test
    void aLinkToAFoldedFindingOpensIt() {
        browser.open(root + "programs/sales_forecaster.html");
        String id = browser.find(".finding:not([open])").getDomAttribute("id");
        browser.open(root + "index.html");

        browser.open(root + "programs/sales_forecaster.html#" + id);

        assertThat(browser.shown(".finding:target .permalink")).hasSize(1);
    }

    @Test
    void aLinkToAVerdictOpensItsFirstFinding() {
        browser.open(root + "index.html");

        browser.open(root + "programs/sales_forecaster.html#on-tensorrt");

        assertThat(browser.shown("#on-tensorrt pre")).hasSize(1);
    }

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
    void theOperatorSearchWorksByKeyboardAndInAnySpelling() {
        browser.open(root + "operators.html");
        assertThat(browser.shown(".operators summary")).hasSize(150);

        browser.find("body").sendKeys("/");
        browser.focused().sendKeys("aten::lgamma.default");
        assertThat(browser.shown(".operators summary")).containsExactly("aten.lgamma.default");

        browser.find("[id='aten.lgamma.default'] summary").sendKeys(Keys.ENTER);
        assertThat(browser.find("[id='aten.lgamma.default']").getText())
                .contains("lgamma(Tensor self) -> Tensor", "sales_forecaster");
    }

    @Test
    void aLinkToAnOperatorBeyondTheFirstRowsShowsIt() {
        browser.open(root + "operators.html#prims.zeta.default");

        assertThat(browser.shown("tr:target pre")).singleElement().asString().contains("zeta(");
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
        assertThat(browser.shown(FINDING + " pre")).singleElement().asString().startsWith(HOSTILE);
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
        assertThat(browser.shown("svg text")).contains("aten.linear.default");
    }

    @Test
    void printShowsFoldedFindingsAndNoControls() {
        browser.emulate(794, "print", "dark", true);
        browser.open(root + "programs/sales_forecaster.html");

        assertThat(browser.shown(".finding:not([open]) dl")).isNotEmpty();
        assertThat(browser.shown("nav, .filters")).isEmpty();
        assertThat(browser.find("body").getCssValue("background-color")).isEqualTo("rgba(255, 255, 255, 1)");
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

            assertThat(browser.requests())
                    .contains(served + "badges/sales_forecaster/onnx.svg")
                    .allMatch(url -> url.startsWith(served));
        } finally {
            browser.open("data:,");
            server.stop(0);
        }
    }
}
