package dev.opcompat.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Judged;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Verdict;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileFormatTest {
    /** Users have such files in their repositories. Never edit these; give a new key or format a file of its own. */
    private static final String FORMAT_1 = "src/test/resources/profiles/format-1/";

    @ParameterizedTest
    @CsvSource({
        "new-backend.yaml, Acme NPU, FALLS_BACK",
        "stricter.yml, stricter, BLOCKED",
    })
    void aNewBackendAndItsExtensionStillTakeAllButLinear(String file, String name, Verdict verdict) {
        Assessment assessment = Judged.by(FORMAT_1 + file, "convnet");

        assertThat(assessment.backend()).isEqualTo(name);
        assertThat(assessment.verdict()).isEqualTo(verdict);
        assertThat(assessment.findings()).extracting(Finding::id).containsExactly("no-converter:aten.linear.default");
    }

    @Test
    void theKeysOfItsListsStillHold() {
        String file = FORMAT_1 + "new-backend.yaml";

        Stage list = read("new-backend.yaml").converting();

        assertThat(list.rule(Operator.aten("relu_")).legacy()).isTrue();
        assertThat(list.rule(Operator.aten("relu_")).limits()).isEmpty();
        assertThat(list.rule(Operator.parse("acme::soft_clip")).limits()).isEmpty();
        assertThat(Judged.by(file, "dynamic_sort").findings())
                .extracting(Finding::id)
                .contains("dynamic-shape:aten.sort.default");
        assertThat(Judged.by(file, "repeated_layers").findings())
                .extracting(Finding::id)
                .contains("forbidden:aten.lgamma.default");
        assertThat(Judged.by(file, "values_only").findings())
                .filteredOn(finding -> finding.id().equals("forbidden:aten.max.dim"))
                .singleElement()
                .matches(finding -> finding.reason().contains("too slow"));
    }

    @ParameterizedTest
    @CsvSource({"lowered.yaml", "composite.yaml"})
    void theLoweringsStillReachTheListedOperators(String file) {
        assertThat(Judged.by(FORMAT_1 + file, "convnet").findings())
                .extracting(finding -> finding.operator().name())
                .contains("conv2d")
                .doesNotContain("linear");
    }

    @Test
    void aRuntimeStillLinksTheSame() {
        DeviceRuntime runtime = read("app.yaml").runtime();

        assertThat(runtime.kernels())
                .map(Operator::toString)
                .containsExactlyInAnyOrder(
                        "acme.named.out", "acme.soft_clip.out", "aten.argmax.out", "aten.relu.out", "aten.sort.values");
        assertThat(runtime.dtypeCodes()).isEqualTo(Map.of(Operator.aten("argmax.out"), Set.of(4, 6)));
        assertThat(runtime.delegates()).containsExactly("VulkanBackend", "XnnpackBackend");
    }

    @Test
    void aTorchgenFileStillOpens() {
        assertThat(Judged.by(FORMAT_1 + "torchgen.yaml", "repeated_layers").verdict())
                .isEqualTo(Verdict.RUNS);
    }

    private static Profile read(String file) {
        return UserProfiles.read(FORMAT_1 + file, null);
    }
}
