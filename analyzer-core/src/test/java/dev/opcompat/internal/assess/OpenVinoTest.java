package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Verdict;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class OpenVinoTest {
    private static final String OPENVINO = "openvino@2026.5";

    @Test
    void blamesTheLayerThatReadsAStoredInt8Weight() {
        Path file = Path.of("src/test/resources/shipped/pt2e_static_per_channel.pt2");

        assertThat(Judged.report(OPENVINO, file).backends().get(0).findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.id()).isEqualTo("converter-fails:aten.conv2d.default");
                    assertThat(finding.reason()).contains("leaves a dequantized weight in its integer dtype");
                });
    }

    @Test
    void doubtsAGatherFromASliceOfAnotherDimension() {
        assertThat(Judged.by(OPENVINO, "gather_along_a_slice").verdict()).isEqualTo(Verdict.RUNS);
        assertThat(Judged.by(OPENVINO, "gather_from_a_slice").findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.id()).isEqualTo("depends-on-details:aten.gather.default");
                    assertThat(finding.reason()).contains("Take the slice with index_select");
                });
    }

    @Test
    void refusesAnInputThatIsNoTensor() {
        Assessment assessment = Judged.by(OPENVINO, "torch-2.13/nested_io");

        assertThat(assessment.verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(assessment.findings())
                .filteredOn(finding -> finding.id().equals("converter-fails:builtins.input"))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.reason()).contains("an input that is not a tensor");
                    assertThat(finding.occurrences())
                            .extracting(Occurrence::nodes)
                            .isNotEmpty();
                });
    }

    @Test
    void aCustomOperatorHasNoConversionRule() {
        assertThat(Judged.by(OPENVINO, "torch-2.13/custom_operator").findings())
                .extracting(Finding::kind)
                .contains(FindingKind.NO_CONVERTER);
    }
}
