package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.parser.Parser;
import dev.opcompat.Opcompat;
import dev.opcompat.internal.diff.Differ;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SourceLine;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PullRequestOutputTest {
    private static final String HOSTILE = "a|b`c\n::error::@octocat <img src=x> [x](y) 100%,";

    @Test
    void noChangeIsOneLine() {
        Report report = new Report(List.of(blocked("vocoder", "plain")), List.of());

        assertThat(Format.MARKDOWN.render(Differ.compare(report, report)))
                .isEqualTo("**No change** in `vocoder`. <!-- opcompat:diff -->\n");
    }

    @Test
    void theFirstLineAnswersInEitherDirection() {
        Report bad = new Report(List.of(blocked("vocoder", "plain")), List.of());
        Report other = new Report(List.of(blocked("vocoder", "plain"), blocked("added", "plain")), List.of());

        assertThat(Format.MARKDOWN.render(Differ.compare(bad, other)))
                .startsWith("**Worse**: the added model `added` is blocked on `onnx@2.13`. <!--")
                .doesNotContain("Verdict changes", "New findings")
                .contains("`model.py:7`");
        assertThat(Format.MARKDOWN.render(Differ.compare(other, bad))).startsWith("**Changed**: 1 removed model;");
    }

    @Test
    void aCommentGoesFromOperatorsToVerdictsToFindingsToNewModels() {
        Opcompat opcompat =
                Opcompat.create().withBackends(List.of("onnx", "onnxruntime", "tensorrt", "executorch-xnnpack"));
        Path examples = Path.of("../examples/src");
        Report report = opcompat.inspect(List.of(examples.resolve("main/models"), examples.resolve("gallery/models")));

        String comment = Format.MARKDOWN.render(opcompat.compare(examples.resolve("baseline"), report));

        assertThat(comment)
                .containsSubsequence(
                        "#### Operators that came or went",
                        "| added | `aten.cummax.default` | 1 | **blocked** on `onnx@",
                        "; **falls back** on `tensorrt@",
                        "#### Verdict changes",
                        "#### New findings",
                        "#### Fixed findings",
                        "#### Partly fixed findings",
                        "aten.mean.dim",
                        "#### Added and removed models",
                        "<summary>Findings in added models")
                .containsPattern(
                        "`no-converter:aten.cummax.default` in `keyword_spotter` on `onnx@\\S+`, `onnxruntime@");
    }

    @Test
    void aHugeChangeIsCutByImportanceAndSaysSo() {
        List<ProgramReport> many = IntStream.range(0, 600)
                .mapToObj(i -> blocked("model" + i, "x".repeat(i == 0 ? 100_000 : 50)))
                .toList();
        Comparison comparison = Differ.compare(new Report(List.of(), List.of()), new Report(many, List.of()));

        String comment = Format.MARKDOWN.render(comparison);

        assertThat(comment.length()).isBetween(64_000, 65_536);
        assertThat(comment)
                .contains("in `model0`", "in `model100`", "Added `model599`")
                .doesNotContain("in `model599`");
        assertThat(comment.lines().reduce((first, second) -> second).orElseThrow())
                .matches("Left out to fit a comment: \\d+ rows of \"Findings in added models\".*");
    }

    @Test
    void aNameIsOnlyTextInAComment() {
        Report before = new Report(List.of(blocked(HOSTILE, "x"), blocked("gone", "x")), List.of());
        Report after = new Report(List.of(blocked(HOSTILE, HOSTILE), blocked(HOSTILE + "2", HOSTILE)), List.of());

        for (String comment :
                List.of(Format.MARKDOWN.render(Differ.compare(before, after)), CheckFormat.MARKDOWN.render(result()))) {
            List<TablesExtension> tables = List.of(TablesExtension.create());
            String html = HtmlRenderer.builder()
                    .extensions(tables)
                    .build()
                    .render(Parser.builder().extensions(tables).build().parse(comment));
            assertThat(html).contains("octocat").doesNotContain("<img", "<a ");
            assertThat(html.replaceAll("<code>.*?</code>", "")).doesNotContain("@octocat");
            assertThat(comment.lines().filter(line -> line.startsWith("|")))
                    .allMatch(row ->
                            row.replace("\\|", "").chars().filter(c -> c == '|').count() == 6);
        }
    }

    @Test
    void sarifFollowsItsSchema() throws IOException {
        Schema schema;
        try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
            schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(in);
        }
        String sarif = CheckFormat.SARIF.render(result());

        assertThat(schema.validate(sarif, InputFormat.JSON)).isEmpty();
        assertThat(schema.validate(sarif.replace("\"note\"", "\"remark\""), InputFormat.JSON))
                .isNotEmpty();
        assertThat(sarif).contains("\"uri\": \"my%20net/mod%C3%A8le%2C1.py\"");
    }

    @Test
    void annotationsMarkWhatIsNewAndCannotBeForged() {
        List<String> lines = CheckFormat.GITHUB.render(result()).lines().toList();

        assertThat(lines)
                .extracting(line -> line.substring(0, line.indexOf(' ')))
                .containsExactly("::error", "::error", "::warning", "::notice", "::warning");
        assertThat(lines.get(1))
                .startsWith("::error file=my net/modèle%2C1.py,line=7,title=no-converter%3Aaten.istft.default::")
                .contains("100%25");
    }

    private static ProgramReport blocked(String name, String text) {
        return Reports.blocked(name, text).programs().get(0);
    }

    /** One item of each status. */
    private static CheckResult result() {
        List<Item> items = Stream.of(Status.values())
                .map(status -> new Item(
                        "no-converter:aten.istft.default",
                        status,
                        Severity.BLOCKED,
                        HOSTILE,
                        "onnx@2.13",
                        HOSTILE,
                        List.of(),
                        List.of(),
                        List.of(new SourceLine("my net/modèle,1.py", 7, "")),
                        status == Status.ACCEPTED ? "known" : null))
                .toList();
        Comparison none = new Comparison(List.of(), List.of(), List.of(), List.of());
        return new CheckResult(
                Severity.FALLBACK,
                List.of(HOSTILE),
                List.of("onnx@2.13"),
                items,
                List.of(HOSTILE),
                null,
                none,
                List.of(new Problem(HOSTILE, HOSTILE)));
    }
}
