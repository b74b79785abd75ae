package dev.opcompat.internal.torchgen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.Yaml;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackendFileTest {
    private final BackendOperators operators = new BackendOperators(Catalog.bundled());

    @Test
    void keepsTheLineOfEachOperator() {
        Problems problems = new Problems();
        BackendFile file = BackendFile.from(Yaml.parse("""
                backend: XLA
                cpp_namespace: xla
                device_guard: Yes
                supported:
                - abs
                - mm
                autograd:
                """, "xla.yaml"), problems);

        assertThat(problems.messages()).isEmpty();
        assertThat(file.deviceGuard()).isTrue();
        assertThat(file.supported())
                .map(name -> name.text() + " " + name.location())
                .containsExactly("abs xla.yaml:5", "mm xla.yaml:6");
        assertThat(file.autograd()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "aten::abs, abs",
        "abs.default, abs",
        "torch.ops.aten.add.Tensor, add.Tensor",
        "abs_out, abs.out",
        "view_symint, view",
        "add, add.Tensor",
        "add.tensor, add.Tensor",
        "sigmiod, sigmoid"
    })
    void takesOnlyTorchgensSpellingAndSuggestsIt(String typed, String meant) {
        assertThat(operators.find(typed)).isEmpty();
        assertThat(operators.unknown(typed)).contains("Did you mean", "'" + meant + "'");
    }

    @Test
    void aFunctionalKernelServesTheVariantsThatAreNotListed() {
        var listed = Stream.of("add.Tensor", "add.out", "sin_", "topk")
                .map(name -> operators.find(name).orElseThrow())
                .toList();

        assertThat(operators.derivedFrom(listed).keySet())
                .map(Operator::torchgenName)
                .containsExactly("add_.Tensor", "topk.values");
    }
}
