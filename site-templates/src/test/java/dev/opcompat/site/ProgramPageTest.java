package dev.opcompat.site;

import static dev.opcompat.site.SiteTest.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The findings on a model's page, and what leads to them. */
class ProgramPageTest {
    private static final String PAGE = "programs/keyword_spotter.html";
    private static final Report SPOTTER = Opcompat.create()
            .withBackends(List.of("onnx", "tensorrt", "executorch", "executorch-xnnpack", "onnxruntime"))
            .withExcerpts()
            .inspect(List.of(Path.of("../examples/src/main/models/keyword_spotter.pt2")));

    @TempDir
    Path folder;

    private static List<String> all(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    private static List<String> releasedAnchors() {
        List<String> anchors = new ArrayList<>();
        for (Assessment on : SPOTTER.programs().get(0).backends()) {
            String backend = on.backend().replaceAll("@.*", "");
            anchors.add("on-" + backend);
            for (Finding finding : on.findings()) {
                anchors.add(backend + "." + finding.id().replace(':', '.'));
            }
        }
        return anchors;
    }

    private String pageWith(String template, String text) throws IOException {
        Files.createDirectories(folder.resolve(template).getParent());
        Files.writeString(folder.resolve(template), text);
        return texts(Site.of(SPOTTER).withOptions(SiteOptions.DEFAULTS.withTemplates(folder)))
                .get(PAGE);
    }

    @Test
    void oneCauseIsOneCardThatEveryReleasedAnchorLeadsTo() {
        Map<String, String> files = texts(Site.of(SPOTTER));
        String page = files.get(PAGE);
        String firstCard = page.split("<div class=\"cause\">", -1)[1];

        assertThat(all("<summary>\\s+<span class=\"subject\"><code>([^<]+)", page))
                .startsWith("aten.cummax.default")
                .doesNotHaveDuplicates();
        assertThat(all(" id=\"([^\"]+)", page)).doesNotHaveDuplicates().containsAll(releasedAnchors());
        assertThat(all(" id=\"([^\"]+)", firstCard))
                .contains("on-onnx", "on-tensorrt", "executorch.not-core-aten.aten.cummax.default");
        assertThat(firstCard)
                .containsOnlyOnce("opcompat fix")
                .containsOnlyOnce("def cummax(")
                .containsSubsequence("What is wrong", "What to do", "Where", "<svg class=\"picture\"");
        assertThat(all(
                        " id=\"([^\"]+)",
                        files.get("programs/keyword_spotter.md").replace("--", ".")))
                .containsAll(releasedAnchors());
    }

    @Test
    void aUsersFragmentStillGetsEveryReasonAndAnchor() throws IOException {
        String page =
                pageWith("fragments/finding.html", "<p th:id=\"${finding.id}\" th:text=\"${finding.reason}\"></p>");

        assertThat(all(" id=\"([^\"]+)", page)).containsAll(releasedAnchors());
        assertThat(page)
                .contains("On onnx, onnxruntime: It has no converter.", "On tensorrt: It has no converter. That");
    }

    @Test
    void aUsersPageStillGetsTheFindingsByBackend() throws IOException {
        String page = pageWith("pages/program.html", """
                <div th:each="group : ${findingGroups}" th:id="${group.id}">
                  <th:block th:each="finding : ${group.findings}" th:insert="~{fragments/finding}"/>
                </div>""");

        assertThat(all(" id=\"([^\"]+)", page)).doesNotHaveDuplicates().containsAll(releasedAnchors());
    }

    @Test
    void aPictureIsAlsoToldInWords() {
        Map<String, String> files = texts(Site.of(SPOTTER));
        String words = "aten.cummax.default: blocked; reads float32[s13, 40, 100] from input energy.";

        assertThat(files.get(PAGE)).contains("role=\"img\" aria-label=\"" + words);
        assertThat(files.get("programs/keyword_spotter.md").replace("\\", "")).contains(words);
    }

    @Test
    void verdictsAreGroupedByDestination() {
        assertThat(texts(Site.of(SPOTTER)).get(PAGE))
                .containsSubsequence(
                        "<h3>Servers and desktops", ">tensorrt@", ">onnxruntime@", "<h3>Phones and", ">executorch@");
    }

    @Test
    void noMarkdownPageHasWhatMavensSitePluginTakesForAMailAddress() {
        Map<String, String> files = texts(Site.of(SPOTTER));

        assertThat(files.get("programs/keyword_spotter.md")).contains("| onnx\\@");
        files.keySet().removeIf(name -> !name.endsWith(".md"));
        files.forEach((name, text) -> assertThat(text.replaceAll("`[^`\n]*`|<summary>.*", ""))
                .as(name)
                .doesNotContainPattern("\\w@\\w"));
    }

    @Test
    void everyPageLeadsToTheGlossary() {
        Map<String, String> files = texts(Site.of(SPOTTER));

        assertThat(files.get("index.html")).contains("<a href=\"glossary.html\"");
        assertThat(files.get(PAGE))
                .contains("<a href=\"../glossary.html\"", "\"../glossary.html#converter\">converter<");
        assertThat(files.get("programs/keyword_spotter.md")).contains("[Glossary](../glossary.md)");
        assertThat(files.get("glossary.md")).contains("<a id=\"converter\"></a>", "### Converter");
    }

    @Test
    void aModelWithANonLatinNameHasItsOwnPageAndItsReleasedOne() {
        Map<String, String> files = texts(Site.of(Reports.blocked("语音", "x")));

        assertThat(files.get("index.html")).contains("href=\"programs/语音.html#on-onnx\"");
        assertThat(files.get("programs/program.html"))
                .contains("<h1>语音</h1>", "badges/语音/onnx.svg")
                .isEqualTo(files.get("programs/语音.html"));
        assertThat(files).containsKeys("programs/program.md", "badges/program/onnx.svg", "badges/语音/onnx.svg");
    }
}
