package dev.opcompat.site;

import static dev.opcompat.site.SiteTest.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemplatesTest {
    private static final Path BUNDLED = Path.of("src/main/resources/dev/opcompat/site/templates");

    @TempDir
    Path folder;

    private Site siteWith(String template, String text) throws IOException {
        Files.createDirectories(folder.resolve(template).getParent());
        Files.writeString(folder.resolve(template), text);
        return Site.of(Reports.blocked("a", "x")).withOptions(SiteOptions.DEFAULTS.withTemplates(folder));
    }

    @Test
    void aFragmentIsReplacedAndAllElseStays() throws IOException {
        Map<String, String> own = texts(siteWith(
                "fragments/finding.html", "<aside th:id=\"${finding.id}\" th:text=\"${finding.operator}\"></aside>"));
        Map<String, String> bundled = texts(Site.of(Reports.blocked("a", "x")));

        String card = "<aside id=\"onnx.no-converter.aten.istft.default\">aten.istft.default</aside>";
        assertThat(own.remove("programs/a.html"))
                .contains(card)
                .isEqualToIgnoringWhitespace(bundled.remove("programs/a.html")
                        .replaceFirst("(?s)<details class=\"finding.*?</div>\n</details>", card));
        assertThat(own).isEqualTo(bundled);
    }

    @Test
    void aPageIsReplacedInsideTheFrameAndCanUseBundledFragments() throws IOException {
        Site site = siteWith("pages/index.html", """
                <div th:replace="~{fragments/opening}"></div>
                <p th:each="model : ${models}" th:text="|${model.link.href} ${model.outcomes[0].verdict} ${siteTitle}|"></p>
                """);

        assertThat(texts(site).get("index.html"))
                .containsSubsequence(
                        "masthead", "<h1>", "<p>programs/a.html blocked Operator compatibility</p>", "<footer>")
                .doesNotContain("matrix");
    }

    @Test
    void aTemplateSavedByWindowsReadsLikeAnother() throws IOException {
        Site site = siteWith("page.html", "\uFEFF<!DOCTYPE html>\r\n<p th:text=\"${title}\"></p>größe");

        assertThat(texts(site).get("programs/a.html")).isEqualTo("<!DOCTYPE html>\n<p>a</p>größe");
    }

    @Test
    void aMisspeltNameIsRefusedWithTheRightOnes() throws IOException {
        Site site = siteWith("fragments/opening.html", "<h1 th:text=\"${opening.titel}\"></h1>");

        assertThatThrownBy(site::files)
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll(
                        "fragments/opening", "line 1", "There is no 'titel' among title, lede, figures.");
    }

    @Test
    void bundledTemplatesLeaveNothingUnescapedButFlexmarksOutputAndOtherTemplates() throws IOException {
        List<String> unescaped = new ArrayList<>();
        try (Stream<Path> files = Files.walk(BUNDLED)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile("th:utext=\"[^\"]*\"|\\[\\(|__\\$")
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(found -> unescaped.add(found.group()));
            }
        }

        assertThat(unescaped)
                .isNotEmpty()
                .allMatch(use -> use.matches("th:utext=\"\\$\\{([\\w.]+\\.html|header|content|footer)}\""));
    }

    @Test
    void aFolderOverridesTemplatesAndAddsStylesAndAssets() throws IOException {
        Files.writeString(folder.resolve("footer.html"), "<footer th:text=\"|Made for ${siteTitle}|\"></footer>");
        Files.writeString(folder.resolve("custom.css"), ":root { --link: teal }");
        Files.writeString(folder.resolve("opcompat.js"), "// none");
        Files.writeString(Files.createDirectory(folder.resolve("assets")).resolve("logo.svg"), "<svg/>");

        Map<String, String> files = texts(Site.of(Reports.blocked("a", "x"))
                .withOptions(SiteOptions.DEFAULTS.withTemplates(folder).withTitle("Acme")));

        assertThat(files.get("programs/a.html"))
                .contains(
                        "<footer>Made for Acme</footer>",
                        "../opcompat.css",
                        "../custom.css",
                        "<title>a · Acme</title>");
        assertThat(files).containsEntry("opcompat.js", "// none").containsEntry("assets/logo.svg", "<svg/>");
    }

    @Test
    void aPageTemplateGetsEveryVariableThatTheManualPromises() throws IOException {
        Files.writeString(folder.resolve("header.html"), "<nav th:text=\"${menu[area]}\"></nav>");
        Files.writeString(folder.resolve("page.html"), """
                <title th:text="|${title} ${siteTitle} ${root} ${twin} ${stylesheets}|"></title>
                <th:block th:utext="${header}"/><main th:utext="${content}"></main><th:block th:utext="${footer}"/>
                """);

        Map<String, String> files = texts(Site.of(Reports.blocked("a", "x"))
                .withOptions(SiteOptions.DEFAULTS.withTemplates(folder).withTitle("<Acme>")));

        assertThat(files.get("programs/a.html"))
                .startsWith("<title>a &lt;Acme&gt; ../ programs/a.md [opcompat.css]</title>\n<nav>Models</nav><main>")
                .containsSubsequence("<h1>a</h1>", "<section id=\"findings\">", "</main><footer>", "Made by opcompat");
    }

    @Test
    void aTemplateThatIncludesItselfIsRefused() throws IOException {
        Files.writeString(folder.resolve("footer.html"), "<p th:insert=\"~{footer}\"></p>");
        Site site = Site.of(Reports.blocked("a", "x")).withOptions(SiteOptions.DEFAULTS.withTemplates(folder));

        assertThatThrownBy(site::files).hasMessageContainingAll("a template is faulty", "footer");
    }

    @Test
    void aFaultyTemplateIsNamedWithItsLineAndNothingIsWritten() throws IOException {
        Files.writeString(folder.resolve("footer.html"), "\n<p th:text=\"${title.absent()}\"></p>");
        Site site = Site.of(Reports.blocked("a", "x")).withOptions(SiteOptions.DEFAULTS.withTemplates(folder));

        assertThatThrownBy(() -> site.writeTo(folder.resolve("out")))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll("footer", "line 2", "title.absent()");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void aMissingFolderOfTemplatesIsRefused() {
        Site site = Site.of(Reports.blocked("a", "x"))
                .withOptions(SiteOptions.DEFAULTS.withTemplates(folder.resolve("theme")));

        assertThatThrownBy(site::files).hasMessageEndingWith("theme: there is no such folder of templates.");
    }
}
