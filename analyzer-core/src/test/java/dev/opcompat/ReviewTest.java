package dev.opcompat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Report;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Situations in which a check or a diff could wave a change through. */
class ReviewTest {
    private static final Path MODELS = Path.of("models");
    private static final Path BASELINE = Path.of("baseline");
    private static final String XNNPACK = "executorch-xnnpack@1.6";

    @TempDir
    Path folder;

    @Test
    void aModelAddedBesideTheSnapshotsIsNew() throws IOException {
        Opcompat onnx = on("onnx");
        add(Fixtures.path("convnet"));
        onnx.snapshot(inspect(onnx), MODELS);
        add(Fixtures.path("custom_operator"));

        assertThat(check(onnx, MODELS, Policy.DEFAULTS).items(CheckResult.Status.FAILED))
                .extracting(CheckResult.Item::program)
                .containsExactly("custom_operator");
        for (Comparison comparison :
                List.of(onnx.compare(MODELS, inspect(onnx)), onnx.review(folder).diff(MODELS, MODELS))) {
            assertThat(comparison.added()).extracting(Snapshot::name).containsExactly("custom_operator");
        }
    }

    @Test
    void aModelCheckedAloneDoesNotBorrowTheOnlySnapshotBesideIt() throws IOException {
        Opcompat onnx = on("onnx");
        add(Fixtures.path("custom_operator"));
        onnx.snapshot(inspect(onnx), MODELS);
        Path copy = Files.copy(
                Fixtures.path("custom_operator"), folder.resolve(MODELS).resolve("copy.pt2"));

        assertThat(onnx.review(folder)
                        .check(onnx.inspect(List.of(copy)), MODELS, Policy.DEFAULTS)
                        .passed())
                .isFalse();
    }

    @Test
    void aModelThatHasGoneIsAFinding() throws IOException {
        Opcompat onnx = on("onnx");
        add(Fixtures.path("convnet"));
        Path gone = add(Fixtures.path("cond"));
        onnx.snapshot(inspect(onnx), BASELINE);
        Files.delete(gone);

        assertThat(check(onnx, BASELINE, Policy.DEFAULTS).items(CheckResult.Status.BELOW_THRESHOLD))
                .extracting(CheckResult.Item::id)
                .containsExactly("model-removed:cond");
    }

    @Test
    void aDiffMayCompareAModelWithItself() throws IOException {
        Path model = add(Fixtures.path("convnet"));

        for (Path path : List.of(model, MODELS)) {
            Comparison comparison = on("onnx").review(folder).diff(path, path);
            assertThat(comparison.pairs()).hasSize(1);
            assertThat(comparison.changed()).isFalse();
        }
    }

    @Test
    void aCheckWithNoVerdictDoesNotPass() throws IOException {
        add(pte("no_kernel"));

        assertThatThrownBy(() -> check(on("onnx"), null, Policy.DEFAULTS))
                .hasMessageContaining("Every model is a .pte");
    }

    @Test
    void aBudgetForParametersNeedsAProgramThatTellsThem() throws IOException {
        add(pte("portable"));

        assertThatThrownBy(() -> check(on(XNNPACK), null, Policy.DEFAULTS.withMaxParameters("1")))
                .hasMessageContaining("needs a .pt2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"torch.conv2d", "torch.nn.functional.conv2d", "Aten::conv2d"})
    void aBanThatNoGraphCouldMatchIsAMistake(String operator) throws IOException {
        add(Fixtures.path("convnet"));
        Policy policy = Policy.DEFAULTS.withForbiddenOperators(List.of(operator));

        assertThatThrownBy(() -> check(on("onnx"), null, policy)).hasMessageEndingWith("Did you mean 'aten.conv2d'?");
    }

    @Test
    void aDelegatesWeightsAreCompared() throws IOException {
        assertThat(diffSince("delegated", UnaryOperator.identity()).changed()).isFalse();
        assertThat(diffSince("delegated", text -> text.replace("{bytes: 1844}", "{bytes: 9}"))
                        .weights())
                .containsExactly(new ProgramDiff.WeightChange("constants", "delegated", 0, 0, 9, 1844));
    }

    @Test
    void aLargerBoundOnOneSizeOfAPteBreaksNobody() throws IOException {
        ProgramDiff diff = diffSince(
                "portable", text -> text.replace("up to 8", "up to 6").replaceFirst("  \"up to 6\": \\{max: 8}\n", ""));

        assertThat(diff.signature()).hasSize(3).noneMatch(SignatureChange::breaking);
        assertThat(diff.signature().get(0).details()).containsExactly("size 0 widened from up to 6 to up to 8");
    }

    @Test
    void anAppReadsTheOutputsOfAPteByPosition() throws IOException {
        ProgramDiff diff = diffSince(
                "delegated", text -> text.replace("['best']\"\n    position: 1", "['best']\"\n    position: 2"));

        assertThat(diff.signature()).singleElement().matches(SignatureChange::breaking);
        assertThat(diff.signature().get(0).details()).containsExactly("returned at position 1, was at position 2");
    }

    /** Compares a .pte with an edited snapshot of itself. */
    private ProgramDiff diffSince(String name, UnaryOperator<String> edit) throws IOException {
        Opcompat opcompat = on(XNNPACK);
        Report report = opcompat.inspect(List.of(pte(name)));
        Path snapshot = opcompat.snapshot(report, BASELINE).get(0);
        Files.writeString(snapshot, edit.apply(Files.readString(snapshot)));
        return opcompat.compare(snapshot, report).pairs().get(0);
    }

    private static Path pte(String name) {
        return Path.of("src/test/resources/executorch/1.6", name + ".pte").toAbsolutePath();
    }

    private Path add(Path program) throws IOException {
        return Files.copy(
                program, Files.createDirectories(folder.resolve(MODELS)).resolve(program.getFileName()));
    }

    private Opcompat on(String backend) {
        return Opcompat.create().withBaseFolder(folder).withBackends(List.of(backend));
    }

    private static Report inspect(Opcompat opcompat) {
        return opcompat.inspect(List.of(MODELS));
    }

    private CheckResult check(Opcompat opcompat, Path baseline, Policy policy) {
        return opcompat.review(folder).check(inspect(opcompat), baseline, policy);
    }
}
