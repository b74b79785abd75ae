package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Report;
import dev.opcompat.site.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/**
 * Uses the examples' site as a reader does. It is written once for all subclasses. After every test, the console must be
 * clean and no request may have left the site.
 */
abstract class ExampleSiteReader {
    static final Path EXAMPLES = Path.of("../examples/src");
    static final String HOSTILE = "</pre></text><img src=absent.png onerror=alert(1)><script>alert(2)</script>";
    static final String FINDING = "[id='onnx.no-converter.aten.lgamma.default']";

    static Browser browser;
    static Path site;
    static String root;

    @BeforeAll
    static void openSite() throws IOException {
        browser = Browser.start();
        if (site == null) {
            site = writeSite(
                    Files.createDirectories(Path.of("target/site-in-browser").toAbsolutePath()));
            root = site.toUri().toString();
        }
    }

    private static Path writeSite(Path folder) throws IOException {
        Path hostile = folder.resolve("a&amp;b.pt2");
        writeHostileModel(hostile);
        Files.writeString(
                folder.resolve("a&amp;b.md"), HOSTILE + "\n\n![picture](absent.png) [link](javascript:alert(3))");
        Opcompat opcompat =
                Opcompat.create().withPartitions(PartitionOptions.DEFAULTS).withExcerpts();
        Report report = opcompat.inspect(List.of(
                EXAMPLES.resolve("main/models"),
                EXAMPLES.resolve("main/assets"),
                EXAMPLES.resolve("gallery/models"),
                hostile));
        return Site.of(report)
                .withComparison(opcompat.compare(EXAMPLES.resolve("baseline"), report))
                .withBackendPages(opcompat)
                .overwrite(folder.resolve("two words"))
                .getParent();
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
            browser = null;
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
}
