package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is particular to LiteRT and Core ML. {@link ShippedProgramsTest} holds their verdicts against the real ones. */
class ConvertersTest {
    private static Assessment judged(String backend, String program) {
        return Judged.report(backend, Path.of("src/test/resources/shipped", program + ".pt2"))
                .backends()
                .get(0);
    }

    @Test
    void liteRtJudgesAtTheExamplesSizesAndSaysSo() {
        assertThat(judged("litert", "lstm_dynamic_batch").findings())
                .extracting(Finding::kind, Finding::severity)
                .containsExactly(tuple(FindingKind.FROZEN_SIZE, Severity.WARNING));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            litert, float64_mlp,               failed to legalize operation 'tfl.batch_matmul'
            litert, bfloat16_convolution,      bfloat16 weights
            coreml, bfloat16_convolution,      Core ML has no bfloat16
            coreml, channels_last_convolution, channels-last
            coreml, float16_scaled_input,      The wider one comes from aten.mul.Tensor
            """)
    void namesTheCause(String backend, String program, String cause) {
        assertThat(judged(backend, program).findings())
                .anyMatch(each ->
                        each.severity() == Severity.BLOCKED && each.reason().contains(cause));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            state_in_a_buffer,      ios18, RUNS
            state_in_a_buffer,      ios17, BLOCKED
            pt2e_static_per_tensor, ios17, RUNS
            pt2e_static_per_tensor, ios16, BLOCKED
            """)
    void anOlderIosTakesLess(String program, String ios, Verdict verdict) {
        assertThat(judged("coreml@9.0+" + ios, program).verdict()).isEqualTo(verdict);
    }
}
