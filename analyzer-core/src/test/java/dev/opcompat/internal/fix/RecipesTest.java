package dev.opcompat.internal.fix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.internal.graph.ExportedGraphs;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecipesTest {
    private static final Path PROGRAMS = Path.of("src/test/resources");

    @ParameterizedTest
    @ValueSource(strings = {"onnxruntime", "executorch"})
    void manyRecipesAreProvenAndEachCaseHasItsSteps(String backend) {
        Proofs proofs = Proofs.of(BundledProfiles.get(backend));
        Set<String> recipes = new HashSet<>();
        for (String name : Recipes.names()) {
            RecipeFunction function = Recipes.function(name);
            for (String types : proofs.casesOf(name)) {
                recipes.add(function.recipe());
                assertThat(Recipes.steps(name, types).isEmpty())
                        .as(name + " " + types)
                        .isEqualTo(function.operators().isEmpty());
            }
        }
        assertThat(recipes).hasSizeGreaterThanOrEqualTo(80);
    }

    @Test
    void everyEditOfAProgramHasItsCounterpartOnTheGraph() {
        ModelGraph plain = ExportedGraphs.of(Fixtures.program("cond"));

        assertThat(Recipes.names().stream()
                        .filter(name -> !Recipes.function(name).recipe().isEmpty()
                                && Recipes.function(name).editsProgram()))
                .isNotEmpty()
                .allMatch(name -> ProgramEdits.apply(name, plain).isEmpty());
    }

    /** Each of these was applied, and its program then ran on the real backend with the same results. */
    @ParameterizedTest
    @CsvSource({
        "onnxruntime, verdicts/uneven_pooling, adaptive-max-pool",
        "onnxruntime, shipped/bfloat16_convolution, bfloat16-in-float32",
        "onnxruntime, shipped/pt2e_dynamic_per_tensor, dynamic-quantization",
        "onnxruntime, shipped/state_in_an_attribute, constants-as-buffers",
        "executorch, shipped/weight_only_affine, affine-quantization",
        "executorch, shipped/channels_last_batch_norm, contiguous-inputs",
        "executorch, verdicts/static_sort, sort",
        "executorch, executorch/attention_viewed, attention",
    })
    void unblocks(String backend, String program, String recipe, @TempDir Path folder) {
        FixReport.Program fixed = fix(backend, program, folder);

        assertThat(fixed.verdictBefore()).isEqualTo(Verdict.BLOCKED);
        assertThat(fixed.verdictAfter()).isEqualTo(Verdict.RUNS);
        assertThat(fixed.fixes()).extracting(fix -> fix.recipe().name()).contains(recipe);
    }

    @ParameterizedTest
    @CsvSource({
        "executorch, verdicts/dynamic_sort", // along the dynamic dimension
        "executorch, executorch/unbounded_result",
        "core-aten, verdicts/uneven_pooling", // nothing is proven there
    })
    void promisesNothingWithoutAProof(String backend, String program, @TempDir Path folder) {
        FixReport.Program fixed = fix(backend, program, folder);

        assertThat(fixed.verdictAfter()).isEqualTo(Verdict.BLOCKED);
        assertThat(fixed.remaining())
                .anyMatch(finding -> finding.severity() == Severity.BLOCKED && finding.recipe() == null);
    }

    private static FixReport.Program fix(String backend, String program, Path folder) {
        FixReport report = Opcompat.create()
                .withBackends(List.of(backend))
                .fix(List.of(PROGRAMS.resolve(program + ".pt2")), folder.resolve("fixes.py"));
        assertThat(report.problems()).isEmpty();
        return report.programs().get(0);
    }
}
