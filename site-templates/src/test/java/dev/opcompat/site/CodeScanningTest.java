package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SourceLine;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What GitHub asks of SARIF beyond its schema. */
class CodeScanningTest {
    private static final SourceLine LINE = new SourceLine("net.py", 7, "    y = f(x)");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "no-converter:aten.istft.default",
                "input-changed:",
                "budget:bytes",
                "forbidden:aten.relu.default"
            })
    void everyRuleHasItsDescriptionsAndHelp(String id) throws IOException {
        JsonNode rule =
                run(item(id + "x".repeat(2000), Status.FAILED, List.of(LINE))).at("/tool/driver/rules/0");

        assertThat(rule.at("/shortDescription/text").asText()).hasSizeBetween(1, 1024);
        assertThat(rule.at("/fullDescription/text").asText()).hasSizeBetween(1, 1024);
        assertThat(rule.at("/help/text").asText()).contains("--accepted", "{finding: " + id);
    }

    @Test
    void aRegionIsTheCodeOfItsLine() throws IOException {
        JsonNode results = run(item("budget:bytes", Status.FAILED, List.of(LINE, new SourceLine("m.pt2", 0, ""))))
                .get("results");

        assertThat(results.findValues("region"))
                .map(JsonNode::toString)
                .containsExactly(
                        "{\"startLine\":7,\"startColumn\":5,\"endLine\":7,\"endColumn\":13}",
                        "{\"startLine\":1,\"startColumn\":1,\"endLine\":1,\"endColumn\":1}");
    }

    @Test
    void whatIsAcceptedOpensNoAlert() throws IOException {
        JsonNode run = run(
                item("budget:bytes", Status.ACCEPTED, List.of(LINE)),
                item("budget:engines", Status.IN_BASELINE, List.of(LINE)));

        assertThat(run.get("results").findValuesAsText("ruleId")).containsExactly("budget:engines");
        assertThat(run.at("/tool/driver/rules").findValuesAsText("id")).containsExactly("budget:engines");
    }

    @Test
    void pastTheLimitOfResultsEveryItemKeepsOne() throws IOException {
        List<SourceLine> lines = IntStream.rangeClosed(1, 25_001)
                .mapToObj(number -> new SourceLine("net.py", number, ""))
                .toList();

        JsonNode run =
                run(item("budget:bytes", Status.FAILED, lines), item("budget:engines", Status.FAILED, List.of(LINE)));

        assertThat(run.get("results").findValuesAsText("ruleId"))
                .hasSize(25_000)
                .containsOnlyOnce("budget:engines");
        assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text")
                        .asText())
                .contains("2 more are left out");
    }

    private static Item item(String id, Status status, List<SourceLine> lines) {
        return new Item(
                id,
                status,
                Severity.BLOCKED,
                "net",
                "",
                "It fails.",
                List.of(),
                List.of(),
                lines,
                status == Status.ACCEPTED ? "known" : null);
    }

    private static JsonNode run(Item... items) throws IOException {
        CheckResult result = new CheckResult(
                Severity.FALLBACK, List.of("net"), List.of(), List.of(items), List.of(), null, null, List.of());
        return new ObjectMapper().readTree(CheckFormat.SARIF.render(result)).at("/runs/0");
    }
}
