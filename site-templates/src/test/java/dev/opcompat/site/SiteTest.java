package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.diff.Differ;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Report;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SiteTest {
    private static final Path MODELS = Path.of("../examples/src/main/models");
    private static final Pattern LINK = Pattern.compile("(?:href=\"|src=\"|(?<!\\\\)]\\()([^\")]+)[\")]");

    @TempDir
    Path folder;

    static Map<String, String> texts(Site site) {
        Map<String, String> texts = new TreeMap<>();
        site.files().forEach((name, content) -> texts.put(name, new String(content, StandardCharsets.UTF_8)));
        return texts;
    }

    @Test
    void everyLinkOfARealSiteLeadsToAFileAndAnAnchorOfIt() {
        Opcompat opcompat =
                Opcompat.create().withBackends(List.of("onnx", "tensorrt")).withPartitions(PartitionOptions.DEFAULTS);
        Report report = opcompat.inspect(List.of(MODELS));
        Comparison comparison = opcompat.compare(Path.of("../examples/src/baseline"), report);
        Map<String, String> files =
                texts(Site.of(report).withComparison(comparison).withBackendPages(opcompat));

        Set<String> targets = new HashSet<>(files.keySet());
        Set<String> linked = new TreeSet<>();
        files.forEach((name, text) -> {
            Pattern.compile(" id=\"([^\"]+)\"")
                    .matcher(text)
                    .results()
                    .forEach(id -> assertThat(targets.add(name + "#" + id.group(1)))
                            .as("%s is unique in %s", id.group(1), name)
                            .isTrue());
            if (name.endsWith(".html") || name.endsWith(".md")) {
                LINK.matcher(text.replaceAll("(?s)<pre>.*?</pre>|<input[^>]*>|`[^`\n]*`", ""))
                        .results()
                        .forEach(link -> linked.add(
                                URI.create(name).resolve(link.group(1)).toString()));
            }
        });

        assertThat(linked)
                .contains(
                        "programs/resnet18.md#on-onnx",
                        "operators.html#aten.cummax.default",
                        "backends/tensorrt.md",
                        "badges/resnet18/onnx.svg")
                .allMatch(targets::contains);
        assertThat(files.keySet().stream()
                        .filter(name -> name.endsWith(".html") && !files.containsKey(name.replace(".html", ".md"))))
                .containsExactlyInAnyOrder("operators.html", "operators-internal.html", "manual.html");
        assertThat(files.get("programs/resnet18.html")).contains("id=\"partition\"", "1 engine");
    }

    @Test
    void aFindingShowsItsChainAndItsLineInBothTwins() {
        Map<String, String> files = texts(Site.of(Reports.blocked("vocoder", "spectrum")));

        assertThat(files.get("index.md")).contains("⛔ [blocked](programs/vocoder.md#on-onnx)");
        assertThat(files.get("programs/vocoder.md"))
                .contains(
                        "<a id=\"onnx--no-converter--aten--istft--default\"></a>",
                        "`aten.istft.default` → `aten.unsqueeze.default`",
                        "`model.py:7`");
        assertThat(files.get("programs/vocoder.html"))
                .contains(
                        "id=\"onnx.no-converter.aten.istft.default\"",
                        "<li><code>aten.unsqueeze.default</code></li>",
                        "<code>model.py:7</code>");
        assertThat(files.get("badges/vocoder/onnx.svg")).contains("<title>onnx@2.13: blocked</title>");
    }

    @Test
    void aNameStaysTextInEveryFile() {
        String hostile = "<evil a=\"b\">[[${7*7}]]__${7*7}__";
        Report report = Reports.blocked(hostile, hostile);

        Map<String, String> files = texts(Site.of(report)
                .withComparison(Differ.compare(Reports.blocked("other", "other"), report))
                .withBackendPages(Opcompat.create().withBackends(List.of("onnx@2.13")))
                .withOptions(SiteOptions.DEFAULTS.withTitle(hostile)));

        assertThat(List.of("index.html", "comparison.html", "operators.html", "backends/onnx.html"))
                .allSatisfy(page -> assertThat(files.get(page).replaceFirst("(?s).*<main", ""))
                        .contains("&lt;evil a=&quot;b&quot;&gt;[[${7*7}]]__${7*7}__"));
        files.remove("report.json");
        files.forEach((name, text) ->
                assertThat(text.replaceAll("`[^`\n]*`", "")).as(name).doesNotContain("<evil", "[[49", "]]49"));
    }

    @Test
    void blockersAreRankedByTheModelsThatTheyHoldBack() {
        Map<String, Site> modules = new LinkedHashMap<>();
        modules.put(
                "", Site.of(Opcompat.create().withBackends(List.of("onnx@2.13")).inspect(List.of(MODELS))));
        modules.put("speech", Site.of(Reports.blocked("vocoder", "x")));
        modules.put("music", Site.of(Reports.blocked("vocoder", "x")));

        String index = texts(Site.ofModules(modules)).get("index.md");

        assertThat(index.substring(index.indexOf("## What holds back")).lines().filter(line -> line.startsWith("| `")))
                .first()
                .asString()
                .startsWith(
                        "| `aten.istft.default` | **blocked** | 2 | [speech/vocoder](programs/speech-vocoder.md#onnx--")
                .endsWith("| 2 verdicts |");
    }

    @Test
    void theNotesBesideAModelGoIntoItsPages() throws IOException {
        Files.writeString(folder.resolve("net.md"), "# Owner\nThe *speech* team");

        Map<String, String> files = texts(
                Site.of(Reports.blocked("net", "net.pt2")).withOptions(SiteOptions.DEFAULTS.withBaseFolder(folder)));

        assertThat(files.get("programs/net.html")).contains("<h3>Owner</h3>", "<em>speech</em>");
        assertThat(files.get("programs/net.md")).contains("### Owner\nThe *speech* team");
    }

    @Test
    void notesOverTheLimitAreLeftOutInSoManyWords() throws IOException {
        Files.writeString(folder.resolve("net.md"), "#".repeat((64 << 10) + 1));

        Map<String, String> files = texts(
                Site.of(Reports.blocked("net", "net.pt2")).withOptions(SiteOptions.DEFAULTS.withBaseFolder(folder)));

        assertThat(files.get("programs/net.html")).contains("over the limit of 64 KiB");
    }
}
