package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.opcompat.Opcompat;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Quantized, 16-bit, channels-last and stateful programs, against what the real backends did with them. */
class ShippedProgramsTest {
    private static final Path FOLDER = Path.of("src/test/resources/shipped");
    private static final String XNNPACK = "executorch-xnnpack@1.6";

    static List<String> programs() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".pt2"))
                    .map(name -> name.replace(".pt2", ""))
                    .sorted()
                    .toList();
        }
    }

    private static JsonNode real(String program, String backend) throws IOException {
        return new ObjectMapper()
                .readTree(FOLDER.resolve(program + "." + backend + ".json").toFile());
    }

    private static Assessment judged(String backend, String program) {
        return Judged.report(backend, FOLDER.resolve(program + ".pt2"))
                .backends()
                .get(0);
    }

    private static Partition dryRun(String backend, Path file) {
        return Opcompat.create()
                .withBackends(List.of(backend))
                .dryRun(List.of(file))
                .programs()
                .get(0)
                .partition();
    }

    @ParameterizedTest
    @MethodSource("programs")
    void onnxIsBlockedIfTheExportFailsOrBreaksTheTypeRules(String program) throws IOException {
        JsonNode answer = real(program, "onnxruntime");
        boolean isBlocked = answer.path("stage").asText().equals("export")
                || answer.path("error").asText().contains("INVALID_GRAPH");

        assertThat(judged("onnx@2.16", program).verdict()).isEqualTo(isBlocked ? Verdict.BLOCKED : Verdict.RUNS);
    }

    static Stream<Arguments> programsOnBackends() throws IOException {
        List<String> backends =
                List.of("onnxruntime@1.32", "executorch@1.6", "litert@0.10", "coreml@9.0", "openvino@2026.5");
        return programs().stream().flatMap(program -> backends.stream().map(each -> Arguments.of(program, each)));
    }

    @ParameterizedTest
    @MethodSource("programsOnBackends")
    void hasTheRealVerdict(String program, String backend) throws IOException {
        assertThat(judged(backend, program).verdict().id())
                .isEqualTo(real(program, BundledProfiles.nameOf(backend))
                        .get("verdict")
                        .asText());
    }

    @ParameterizedTest
    @MethodSource("programs")
    void xnnpackHasTheRealVerdictAndNumberOfParts(String program) throws IOException {
        JsonNode answer = real(program, "executorch-xnnpack");

        assertThat(judged(XNNPACK, program).verdict().id())
                .isEqualTo(answer.get("verdict").asText());
        if (answer.has("parts")) {
            assertThat(dryRun(XNNPACK, FOLDER.resolve(program + ".pt2")).engines())
                    .hasSize(answer.get("parts").asInt());
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            bfloat16_convolution,  onnx@2.16,              invalid-types:aten.conv2d.default
            state_in_an_attribute, onnx@2.16,              mutated-constant:aten.add_.Tensor
            state_in_an_attribute, executorch@1.6,         mutated-constant:aten.add_.Tensor
            weight_only_affine,    executorch@1.6,         no-out-variant:torchao.dequantize_affine.default
            gru_dynamic_batch,     executorch@1.6,         frozen-size:aten.gru.input
            layer_in_a_branch,     executorch-xnnpack@1.6, lowering-fails:aten.linear.default
            """)
    void namesWhatBlocks(String program, String backend, String id) {
        assertThat(judged(backend, program).findings())
                .filteredOn(finding -> finding.severity() == Severity.BLOCKED)
                .extracting(Finding::id)
                .containsExactly(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"onnx@2.16", "executorch@1.6", "litert@0.10", "coreml@9.0", "openvino@2026.5"})
    void warnsWhereABackendLosesState(String backend) {
        assertThat(judged(backend, "state_in_a_buffer").findings())
                .extracting(Finding::kind, Finding::severity)
                .containsExactly(tuple(FindingKind.LOST_STATE, Severity.WARNING));
    }

    @Test
    void segmentsHaveTheBackendsOwnNames() {
        assertThat(dryRun(XNNPACK, FOLDER.resolve("whole_number_operand.pt2")).segments())
                .extracting(Segment::name)
                .containsExactly("portable_0", "lowered_module_0");
    }

    @Test
    void tensorRtRaisesOnAFloat64Weight() {
        assertThat(judged("tensorrt@2.15", "float64_mlp").findings())
                .anyMatch(finding -> finding.severity() == Severity.BLOCKED
                        && (finding.reason() + finding.advice()).contains("truncate_double"));
    }

    @Test
    void readingASizeNeedsNoKernel() {
        assertThat(Judged.by("xla", "size_arithmetic").findings())
                .extracting(Finding::id)
                .noneMatch(id -> id.contains("sym_size"));
    }
}
