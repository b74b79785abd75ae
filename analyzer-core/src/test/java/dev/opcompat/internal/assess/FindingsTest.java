package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindingsTest {
    private static final String ONNX = "onnx@2.13";
    private static final String TENSORRT = "tensorrt@2.13";

    @TempDir
    private Path folder;

    private static Finding only(Assessment assessment) {
        assertThat(assessment.findings()).hasSize(1);
        return assessment.findings().get(0);
    }

    @Test
    void givesTheChainAndTheUsersLineWithRepeatsFolded() {
        Finding finding = only(Judged.by(ONNX, "repeated_layers"));

        assertThat(finding.id()).isEqualTo("no-converter:aten.lgamma.default");
        assertThat(finding.chains()).containsExactly(List.of(Operator.parse("lgamma"), Operator.parse("prims.lgamma")));
        assertThat(finding.reason()).isEqualTo("It is lowered to prims.lgamma.default, which has no converter.");
        assertThat(finding.calls()).isEqualTo(3);
        assertThat(finding.occurrences()).singleElement().satisfies(place -> {
            assertThat(place.module()).isEqualTo("layers.*.1");
            assertThat(place.source()).hasFieldOrPropertyWithValue("code", "return torch.lgamma(x)");
        });
    }

    @Test
    void namesEveryBlockerAtOnce() {
        assertThat(Judged.by(ONNX, "several_blockers").findings())
                .extracting(finding -> finding.operator().name())
                .containsExactly("digamma", "cummax", "special_i0");
    }

    @Test
    void namesTheConditionThatAConverterSets() {
        Finding finding = only(Judged.by(TENSORRT, "ceil_mode"));

        assertThat(finding.severity()).isEqualTo(Severity.FALLBACK);
        assertThat(finding.reason()).contains("ceil_mode is not supported", "falls back to PyTorch");
    }

    @Test
    void advisesFromOtherProfiles() {
        assertThat(only(Judged.by(TENSORRT, "ceil_mode")).advice())
                .anyMatch(advice -> advice.matches("onnx@.* take it."));
        assertThat(only(Judged.by(ONNX, "repeated_layers")).advice()).noneMatch(advice -> advice.contains("tensorrt"));
    }

    @Test
    void aCustomOperatorBlocksOrFallsBackAsTheProfileSays() {
        Assessment onnx = Judged.by(ONNX, "custom_operator");

        assertThat(onnx.verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(onnx.findings().get(0).advice()).anyMatch(advice -> advice.contains("custom_translation_table"));
        assertThat(Judged.by(TENSORRT, "custom_operator").verdict()).isEqualTo(Verdict.FALLS_BACK);
    }

    @Test
    void anOperatorFromALaterPyTorchIsUncertainOnEveryBackend() throws IOException {
        Path file = Fixtures.edited(
                "convnet", folder.resolve("later.pt2"), json -> json.replace("aten.relu_.", "aten.new."));

        assertThat(Opcompat.create().inspect(List.of(file)).programs().get(0).backends())
                .isNotEmpty()
                .allSatisfy(assessment -> {
                    assertThat(assessment.verdict()).isEqualTo(Verdict.UNCERTAIN);
                    assertThat(assessment.findings()).extracting(Finding::id).contains("unrecorded:aten.new.default");
                });
    }

    @Test
    void aConstantThatACustomOperatorWritesIntoIsNotFolded() {
        assertThat(Judged.by(TENSORRT, "custom_mutation").findings())
                .extracting(Finding::id)
                .containsExactly("no-converter:acme.copy_into.default", "no-converter:aten.digamma.default");
    }

    @Test
    void aCustomOperatorWhoseResultIsUnusedMayStillWrite() {
        assertThat(Judged.by(TENSORRT, "custom_mutation_with_result").findings())
                .extracting(Finding::id)
                .containsExactly("unrecorded:acme.copy_and_sum.default", "no-converter:aten.digamma.default");
    }

    @Test
    void aSparseTensorIsUncertain() throws IOException {
        Path file = Fixtures.edited(
                "convnet", folder.resolve("sparse.pt2"), json -> json.replaceAll("\"layout\": ?7", "\"layout\":1"));
        Assessment assessment = Judged.report(ONNX, file).backends().get(0);

        assertThat(assessment.verdict()).isEqualTo(Verdict.UNCERTAIN);
        assertThat(assessment.findings().get(0).reason()).contains("sparse");
    }

    @Test
    void anUnknownDtypeIsUncertain() throws IOException {
        Path file = Fixtures.edited(
                "convnet", folder.resolve("later.pt2"), json -> json.replaceAll("\"dtype\": ?7", "\"dtype\":99"));

        assertThat(Judged.report(ONNX, file).backends().get(0).verdict()).isEqualTo(Verdict.UNCERTAIN);
    }

    @Test
    void anAttentionMaskFromATrainableParameterIsUncertain() {
        Assessment assessment = Judged.by(ONNX, "trainable_mask");

        assertThat(assessment.verdict()).isEqualTo(Verdict.UNCERTAIN);
        assertThat(only(assessment).reason()).contains("attn_mask requires a gradient", "requires_grad_(False)");
        assertThat(Judged.by(ONNX, "frozen_mask").verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void aMissingDirectConverterIsNoVerdict() {
        Assessment assessment = Judged.by(ONNX, "convnet");

        assertThat(assessment.verdict()).isEqualTo(Verdict.RUNS);
        assertThat(assessment.dispatchFailures())
                .extracting(failure -> failure.operator().name())
                .contains("relu_");
    }

    @Test
    void assertionsOfOlderReleasesAreDropped() {
        assertThat(Judged.by(ONNX, "torch-2.4/dynamic_shapes").verdict()).isEqualTo(Verdict.RUNS);
        assertThat(Judged.by(ONNX, "data_dependent").verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void warnsOfTrainingModeAndOfNothingElse() {
        assertThat(Judged.report(ONNX, "training_mode").warnings())
                .extracting(Finding::id)
                .containsExactly("training-mode:aten.batch_norm.default", "training-mode:aten.dropout.default");
        assertThat(Judged.report(ONNX, "lowered_away").warnings()).isEmpty();
    }

    @Test
    void explainsAnOperatorOnEachBackend() {
        Opcompat opcompat = Opcompat.create().withBackends(List.of(ONNX, TENSORRT));

        Explanation lgamma = opcompat.explain("aten::lgamma").get(0);
        assertThat(lgamma.schema()).contains("lgamma(Tensor self)");
        assertThat(lgamma.backends()).allMatch(on -> on.support() == Support.UNSUPPORTED);
        assertThat(lgamma.backends().get(0).lowersTo()).contains(Operator.parse("prims.lgamma"));
        assertThat(opcompat.explain("relu_").get(0).backends()).allMatch(on -> on.support() == Support.SUPPORTED);
        assertThat(opcompat.explain("topk").get(0).backends().get(1).support()).isEqualTo(Support.CONDITIONAL);
        assertThat(opcompat.explain("aten.add"))
                .extracting(each -> each.operator().overload())
                .contains("Tensor", "Scalar");
    }

    @Test
    void anOpsetChangesWhatIsLowered() {
        List<Explanation.OnBackend> on = Opcompat.create()
                .withBackends(List.of(ONNX + "+opset18", ONNX + "+opset23"))
                .explain("rms_norm")
                .get(0)
                .backends();

        assertThat(on).extracting(Explanation.OnBackend::converted).containsExactly(false, true);
    }
}
