package dev.opcompat.codegen.stubs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.codegen.stubs.NeededKernels.Need;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class NeededKernelsTest extends BackendWorkspace {
    private static final List<Path> CONVNET = List.of(program("convnet"));

    private NeededKernels needs(String yaml, List<Path> programs) {
        return backend(yaml).withPrograms(programs).generate().summary();
    }

    private List<String> needed(String yaml, List<Path> programs) {
        return needs(yaml, programs).needed().stream().map(Need::operator).toList();
    }

    @Test
    void followsCompositeOperatorsDownToKernels() {
        NeededKernels needs = needs("", CONVNET);

        assertThat(needs.needed()).contains(new Need("convolution_overrideable", 1, List.of("conv2d")));
        assertThat(needs.needed())
                .map(Need::operator)
                .contains("native_batch_norm")
                .doesNotContain("conv2d", "linear");
        assertThat(needs.sometimesNeeded()).contains(new Need("addmm", 1, List.of("linear")));
        assertThat(needs.notFollowed()).isEmpty();
    }

    @Test
    void aKernelOnTheWayEndsTheSearch() {
        assertThat(needed("supported: [convolution]\nautograd: [batch_norm]", CONVNET))
                .doesNotContain("convolution_overrideable", "native_batch_norm");
    }

    @Test
    void asksForTheVariantThatTheBackendPrefers() {
        List<Path> cond = List.of(program("cond"));

        assertThat(needed("", CONVNET)).contains("relu", "_copy_from").doesNotContain("relu_");
        assertThat(needed("use_out_as_primary: true", CONVNET))
                .contains("relu_")
                .doesNotContain("relu");
        assertThat(needed("", cond)).contains("sin").doesNotContain("sin.out");
        assertThat(needed("use_out_as_primary: true", cond)).contains("sin.out").doesNotContain("sin");
        assertThat(needed("supported: [sin.out]", cond)).contains("cos").doesNotContain("sin", "sin.out");
    }

    @Test
    void xlaGetsNoFunctionalKernelFromAnOutKernel() {
        Stubs xla = Stubs.of(write("xla.yaml", "backend: XLA\ncpp_namespace: xla\nsupported: [sin.out]"));

        assertThat(xla.withPrograms(List.of(program("cond")))
                        .generate()
                        .summary()
                        .needed())
                .map(Need::operator)
                .contains("sin");
    }

    @Test
    void putsTheMostUsedFirstAndCustomOperatorsApart() {
        Path custom = program("custom_operator");
        NeededKernels needs = needs("", List.of(program("cond"), custom, custom, custom));

        assertThat(needs.needed().get(0)).isEqualTo(new Need("relu", 3, List.of("relu")));
        assertThat(needs.toText()).contains("supported:\n  - relu  # 3 calls\n", "#   acme::soft_clip\n");
        assertThat(needs.toJson()).containsIgnoringWhitespaces("\"notAten\": [\"acme::soft_clip\"]");
    }

    @Test
    void pastingTheAnswerLeavesNothingToAdd() {
        String answer = needs("", CONVNET).toText();

        assertThat(needs(answer, CONVNET).toText()).isEqualTo("# The programs need no further kernel.\n");
    }
}
