package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.opcompat.internal.graph.ExportedGraphs;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkTest {
    private static final Path FOLDER = Path.of("src/test/resources/work");

    @ParameterizedTest
    @ValueSource(strings = {"convolutions", "products", "einsum", "attention", "encoder", "lstm"})
    void countsProductsAsPyTorchsFlopCounterDoes(String name) throws IOException {
        double counted = new ObjectMapper()
                .readTree(FOLDER.resolve("flops.json").toFile())
                .get(name)
                .asDouble();

        double estimated =
                ExportedGraphs.of(Pt2Reader.read(FOLDER.resolve(name + ".pt2")).get(0)).asSaved().operations().stream()
                        .filter(call -> Work.isProduct(call.operator()))
                        .mapToDouble(call -> Work.of(call.form()))
                        .sum();

        assertThat(estimated).isPositive().isEqualTo(counted);
    }

    @Test
    void aTransformerWhoseLayersAreDelegatedKeepsNearlyAllItsWork() {
        Assessment on = Judged.report(
                        "executorch-xnnpack", Path.of("../examples/src/gallery/models/intent_classifier.pt2"))
                .backends()
                .get(0);

        assertThat(on.verdict()).isEqualTo(Verdict.FALLS_BACK);
        assertThat(on.workOnBackend()).isStrictlyBetween(0.95, 1.0);
        assertThat(on.findings())
                .hasSizeGreaterThan(2)
                .extracting(Finding::workShare)
                .isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void aModelThatTheDelegateLeavesKeepsNone() {
        Assessment on = Judged.report("executorch-xnnpack", Path.of("src/test/resources/shipped/float64_mlp.pt2"))
                .backends()
                .get(0);

        assertThat(on.workOnBackend()).isZero();
    }
}
