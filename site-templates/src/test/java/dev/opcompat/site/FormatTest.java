package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.parser.Parser;
import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    private final Report report = Reports.blocked("vocoder", "plain");

    @Test
    void textGivesVerdictsThenFindingsThenFacts() {
        assertThat(Format.TEXT.render(report))
                .containsSubsequence(
                        "onnx@2.13  blocked",
                        "aten.istft.default: No converter (2 calls)",
                        "aten.istft.default -> aten.unsqueeze.default",
                        "model.py:7",
                        "Try a newer opset.",
                        "No direct converter",
                        "2 <= s0 <= 64",
                        "1,234 parameters; 4.8 KiB");
    }

    @Test
    void jsonHasTheContractsKeys() {
        assertThat(Format.JSON.render(report).replaceAll("\\s", ""))
                .contains(
                        "\"formatVersion\":1",
                        "\"verdict\":\"blocked\"",
                        "\"id\":\"no-converter:aten.istft.default\"",
                        "\"causedBy\":[\"aten.unsqueeze.default\"]",
                        "\"dispatchFailures\":{\"aten.istft.default\":2}",
                        "\"shape\":[\"s0\"],\"ranges\":{\"s0\":{\"min\":2,\"max\":64}}");
    }

    private static String dryRun(String backend, PartitionOptions options) {
        return Format.TEXT.render(Opcompat.create()
                .withBackends(List.of(backend))
                .withPartitions(options)
                .dryRun(List.of(Path.of("../examples/src/main/models/keyword_spotter.pt2"))));
    }

    @Test
    void aDryRunSpeaksInItsBackendsWords() {
        assertThat(dryRun("tensorrt", PartitionOptions.DEFAULTS))
                .contains("In engines:", "Settings: partitioner=fast, min_block_size=5,", "Minimum block size");
        assertThat(dryRun("executorch-xnnpack", PartitionOptions.DEFAULTS))
                .contains(
                        "In delegated subgraphs:",
                        "Operators in a delegated subgraph:",
                        "Calls outside delegated subgraphs")
                .doesNotContainIgnoringCase("engine", "Settings", "block size", "min_block_size", "torch_executed_ops");
    }

    @Test
    void aSettingThatTheBackendLacksIsNamedAsTheOptionThatSetIt() {
        assertThat(dryRun("executorch-xnnpack", PartitionOptions.DEFAULTS.withMinBlockSize(3)))
                .contains("Settings: --min-block-size=3\n", "Minimum block size")
                .doesNotContain("min_block_size");
    }

    @Test
    void aNameCannotSteerATerminal() {
        assertThat(Format.TEXT.render(Reports.blocked("a\033[2Jb", "c\rd"))).doesNotContain("\033", "\r");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>x</script>",
                "a|b",
                "a\\|b",
                "`a``b`",
                "a\n\n# b",
                "[a](b)",
                "![a](b)",
                "*a* _b_",
                "1. a",
                "- a",
                "---",
                "a\\",
                "</details>"
            })
    void aNameAddsNoElementToMarkdown(String hostile) {
        assertThat(elements(Reports.blocked(hostile, hostile))).isEqualTo(elements(report));
    }

    /** The tags of the rendered Markdown, apart from code spans, which a table cell may do without. */
    private static List<String> elements(Report report) {
        List<TablesExtension> tables = List.of(TablesExtension.create());
        String html = HtmlRenderer.builder()
                .extensions(tables)
                .build()
                .render(Parser.builder().extensions(tables).build().parse(Format.MARKDOWN.render(report)));
        return Pattern.compile("</?\\w+")
                .matcher(html)
                .results()
                .map(tag -> tag.group())
                .filter(tag -> !tag.endsWith("code"))
                .toList();
    }

    @Test
    void aDryRunLeadsWithWhatTheAuthorWroteAndTellsTheSettingFromTheLargestSafeOne() {
        Path model = Path.of("../examples/src/gallery/models/speech_denoiser.pt2");

        String text = Format.MARKDOWN.render(Opcompat.create()
                .withBackends(List.of("tensorrt"))
                .dryRun(List.of(model, Path.of("../examples/src/main/models/keyword_spotter.pt2"))));

        assertThat(text.lines().filter(line -> line.contains("| `aten.view_as_real.default` |")))
                .first()
                .asString()
                .matches(
                        "\\| `aten\\.(?!view_as_real).*\\| `\\S*gallery.py:\\d+` \\|.*\\| \\d+ engines?, with \\d+ more operators \\|");
        assertThat(text)
                .contains("The setting is 5. The most that keeps every engine is `min_block_size=")
                .doesNotContain("| `operator.getitem` |");
    }
}
