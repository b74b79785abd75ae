package dev.opcompat.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.assess.Judged;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserProfilesTest {
    @TempDir
    private Path folder;

    private String file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace("; ", "\n")).toString();
    }

    private Assessment judge(String profile, String program) throws IOException {
        return Judged.by(file("ours.yaml", profile), program);
    }

    @Test
    void aConditionNarrowsALoweredCallThatTheBaseRefusesForAnotherReason() throws IOException {
        file("base.yaml", "extends: core-aten; supported: [{operator: addmm, dynamic-shapes: false}]");

        assertThat(judge("extends: base.yaml", "convnet").verdict()).isEqualTo(Verdict.RUNS);
        assertThat(judge("extends: base.yaml; supported: [{operator: addmm, when: \"rank(mat1) > 5\"}]", "convnet")
                        .verdict())
                .isEqualTo(Verdict.BLOCKED);
    }

    @Test
    void aListedOperatorNeedsNoRecording() throws IOException {
        assertThat(judge("extends: onnx", "symbolic_exponent").verdict()).isEqualTo(Verdict.UNCERTAIN);
        assertThat(judge("extends: onnx; supported: [aten.pow]", "symbolic_exponent")
                        .verdict())
                .isEqualTo(Verdict.RUNS);
    }

    @Test
    void aNameIsTheSameHoweverItsAccentsAreEncoded() throws IOException {
        assertThat(judge("name: Cafe\u0301; extends: onnx", "convnet").backend())
                .isEqualTo("Caf\u00e9");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "supported: [acme::soft_clip]|custom_operator|RUNS",
                "supported: [aten.lgamma]|repeated_layers|RUNS",
                "supported: [prims.lgamma]|repeated_layers|RUNS",
                "supported: [{operator: lgamma, when: \"dtype(self) == 'float32'\"}]|repeated_layers|RUNS",
                "supported: [{operator: lgamma, when: \"rank(self) < 4\"}]|repeated_layers|BLOCKED",
                "supported: [{operator: prims.lgamma, when: \"rank(self) < 4\"}]|repeated_layers|UNCERTAIN",
                "supported: [{operator: sort, dynamic-shapes: no}]|dynamic_sort|BLOCKED",
                "supported: [{operator: sort, dynamic-shapes: no}]|static_sort|RUNS",
                "supported: [{operator: max_pool2d_with_indices, when: \"rank(self) < 4\"}]|even_pooling|UNCERTAIN",
                "unsupported: falls-back|repeated_layers|FALLS_BACK",
                "forbidden: [aten.max]|values_only|BLOCKED",
                "forbidden: [max.dim]|values_only|BLOCKED",
                "forbidden: [aten.max.default]|values_only|RUNS",
                "forbidden: [relu]|lowered_away|BLOCKED",
                "forbidden: [relu_]|lowered_away|BLOCKED",
                "forbidden: [max_pool2d_with_indices]|even_pooling|BLOCKED",
                "forbidden: [{operator: conv2d, when: \"dilation == [1, 1]\"}]|convnet|BLOCKED",
                "forbidden: [digamma]|dead_code|RUNS",
                "forbidden: [{operator: max.dim, when: \"keepdim == False\"}]|values_only|BLOCKED",
                "forbidden: [{operator: max.dim, when: \"used(1)\"}]|values_only|RUNS",
            })
    void changesABundledProfile(String change, String program, Verdict verdict) throws IOException {
        assertThat(judge("extends: onnx@2.13; " + change, program).verdict()).isEqualTo(verdict);
    }

    @Test
    void aForbiddenOperatorBlocksEvenWhereOthersFallBack() throws IOException {
        Assessment assessment = judge(
                "name: Our TRT; extends: tensorrt@2.13; forbidden: [{operator: sort, reason: too slow}]",
                "static_sort");

        assertThat(assessment.backend()).isEqualTo("Our TRT");
        assertThat(assessment.verdict()).isEqualTo(Verdict.BLOCKED);
        assertThat(assessment.findings().get(0).reason()).isEqualTo("It is forbidden by the profile: too slow.");
    }

    @Test
    void aNewBackendIsJudgedAfterTheLoweringThatItNames() throws IOException {
        String operators = "supported: [convolution, _native_batch_norm_legit_no_training, relu, view, permute, addmm]";

        assertThat(judge(operators, "convnet").verdict()).isEqualTo(Verdict.RUNS);
        assertThat(judge(operators.replace(", addmm", ""), "convnet").findings())
                .extracting(finding -> finding.operator().name() + " " + finding.causedBy())
                .containsExactly("linear [aten.addmm.default]");
        assertThat(judge("lowering: none; " + operators, "convnet").findings())
                .extracting(finding -> finding.operator().name())
                .containsExactly("conv2d", "batch_norm", "relu_", "flatten", "linear");
    }

    @Test
    void aTorchgenBackendFileIsAProfile() throws IOException {
        String backend = "backend: PrivateUse1; cpp_namespace: acme; supported: ";

        Assessment partial = judge(backend + "[addmm, view]", "repeated_layers");
        assertThat(partial.verdict()).isEqualTo(Verdict.FALLS_BACK);
        assertThat(partial.findings()).extracting(Finding::id).containsExactly("no-converter:aten.lgamma.default");
        assertThat(judge(backend + "[addmm, view, lgamma]", "repeated_layers").verdict())
                .isEqualTo(Verdict.RUNS);
        assertThat(judge(backend + "[addmm.out, view, lgamma.out]; use_out_as_primary: true", "repeated_layers")
                        .verdict())
                .isEqualTo(Verdict.RUNS);
    }

    @Test
    void extendsAnotherFileBesideIt() throws IOException {
        file("base.yml", "extends: onnx@2.13; supported: [lgamma]");

        assertThat(judge("extends: base.yml", "repeated_layers").verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void theRevisionFollowsTheMeaningAlone() throws IOException {
        String revision =
                judge("extends: onnx@2.13; forbidden: [sort, topk]", "convnet").revision();

        assertThat(judge("\uFEFF# ours\r\nextends: ONNX@2.13\r\nforbidden: [aten::topk, aten.sort]", "convnet")
                        .revision())
                .isEqualTo(revision);
        assertThat(judge("extends: onnx@2.13; forbidden: [sort]", "convnet").revision())
                .isNotEqualTo(revision);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "extends: onx|1|Did you mean 'onnx'?",
                "extends: onnx; suported: [relu]|2|Did you mean 'supported'?",
                "extends: onnx; forbidden:; - aten.nonzeor|3|Did you mean 'aten.nonzero'?",
                "extends: onnx; forbidden:; - torch.nonzero|3|Did you mean 'aten.nonzero'?",
                "extends: onnx; forbidden:; - aten.add.tensor|3|'aten.add.Tensor'",
                "extends: onnx; forbidden:; - operator: topk;   when: kk > 1|4|has no argument 'kk'",
                "extends: onnx; forbidden:; - operator: topk;   when: k = 1|4|a comparison such as ==",
                "extends: onnx; forbidden:; - operator: topk;   when: dtype(self) == float16|4|dtype in quotes",
                "extends: onnx; forbidden:; - operator: topk;   when: dtype(self) == 'half'|4|not the name of a dtype",
                "extends: onnx; forbidden:; - when: True|3|'operator' is missing",
                "extends: onnx; unsupported: block|2|Did you mean 'blocks'?",
                "extends: onnx; lowering: none|2|is for a new backend",
                "name: <b>; extends: onnx|1|must be at most 64 letters",
                "extends: onnx; supported:; - operator: topk;   when:|4|'when' needs a value",
                "name: ours; extends:|2|'extends' needs a value",
                "name: ours|1|needs 'extends'",
                "format: 2; anything: 1|1|Update opcompat",
                "extends: ours.yaml|1|in a circle",
                "backend: XLA; cpp_namespace: x; supported: [ad.Tensor]|3|'add.Tensor'",
            })
    void aMistakeGetsItsFileAndLine(String text, int line, String message) {
        assertThatThrownBy(() -> judge(text, "convnet"))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining("ours.yaml:" + line + ": ")
                .hasMessageContaining(message);
    }

    @Test
    void twoProfilesCannotShareAName() throws IOException {
        List<String> files = List.of(file("a.yaml", "name: x; extends: onnx"), file("b.yaml", "name: x; extends: xla"));

        assertThatThrownBy(() -> Profiles.resolve(files, null)).hasMessageContaining("also called 'x'");
    }
}
