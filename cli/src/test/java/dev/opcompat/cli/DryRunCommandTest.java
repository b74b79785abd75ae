package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DryRunCommandTest {
    private static final String KALMAN = "../analyzer-core/src/test/resources/partitions/kalman_head.pt2";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void textOpensWithTheAnswerAndSaysWhyEachCallStaysOutside() {
        assertThat(run("dry-run", KALMAN, "--lowered", "--backend", "tensorrt@2.13"))
                .isZero();
        assertThat(out.toString())
                .contains("1 engine. Supported: 9 of 15 operators (60.00%). In engines: 6.")
                .containsPattern("aten.cholesky_solve.default +no converter +make_models.py:\\d+")
                .containsPattern("aten.where.self +block too small")
                .contains("min_block_size=6 gives 1 engine");
    }

    @Test
    void jsonListsEnginesInExecutionOrder() throws IOException {
        assertThat(run("dry-run", KALMAN, "--lowered", "--partitioner=global", "--min-block-size=1", "--format=json"))
                .isZero();
        assertThat(json().at("/programs/0/engines/0/inputs/0/name").asText()).isEqualTo("x");
        assertThat(json().at("/programs/0/executionOrder"))
                .extracting(JsonNode::asText)
                .containsExactly("_run_on_acc_1", "_run_on_gpu_1", "_run_on_acc_0");
    }

    @Test
    void theOutputFileIsReplacedWholeButNotByNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("run.md"), "stale ".repeat(10_000));
        assertThat(run("dry-run", KALMAN, "--format=markdown", "--output", file.toString()))
                .isZero();
        String written = Files.readString(file);
        assertThat(written).startsWith("# kalman").doesNotContain("stale");

        assertThat(run("dry-run", "absent.pt2", "--output", file.toString())).isEqualTo(2);
        assertThat(file).hasContent(written);
    }

    @Test
    void aProgramIsNeverOverwritten() throws IOException {
        Path model = Files.copy(Path.of(KALMAN), folder.resolve("model.pt2"));
        assertThat(run("dry-run", KALMAN, "--output", model.toString())).isEqualTo(2);
        assertThat(model).hasSameBinaryContentAs(Path.of(KALMAN));
    }

    @Test
    void aMissedFullCompilationAndASizeBelowOneExitWithTwo() {
        assertThat(run("dry-run", KALMAN, "--require-full-compilation", "--backend=tensorrt"))
                .isEqualTo(2);
        assertThat(run("dry-run", KALMAN, "--require-full-compilation")).isEqualTo(2);
        assertThat(run("dry-run", KALMAN, "--min-block-size=0")).isEqualTo(2);
        assertThat(err.toString())
                .contains("full compilation is required", "needs a backend", "The minimum block size is 0");
    }

    @Test
    void coverageHasUpstreamsKeysAndSharesThatAddUp() throws IOException {
        assertThat(run("coverage", "--backend=tensorrt@2.13", "--format=json")).isZero();
        JsonNode json = json();
        assertThat(json.at("/support_status/aten.abs/status").asText()).isEqualTo("CONVERTED");
        assertThat(json.at("/support_status/aten.abs/schema").asText()).isEqualTo("aten.abs(Tensor self) -> Tensor");
        assertThat(Stream.of("dynamo", "legacy", "decomposition", "fallback")
                        .mapToDouble(key -> json.get(key + "_coverage").asDouble())
                        .sum())
                .isCloseTo(1, within(1e-12));
    }

    @Test
    void coverageOfTwoBackendsListsWhereTheyDiffer() {
        assertThat(run("coverage", "--backend=tensorrt@2.13,onnx@2.13", "--opset=python"))
                .isZero();
        assertThat(out.toString())
                .containsPattern("operator.ge +FALLBACK +CONVERTED")
                .doesNotContain("operator.add ");
    }

    private int run(String... args) {
        return Main.run(new PrintWriter(out), new PrintWriter(err), args);
    }

    private JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out.toString());
    }
}
