package dev.opcompat.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.PythonNames;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Severity;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AvailabilityTest {
    @ParameterizedTest(name = "{0} on {1}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            aten.relu                      | tensorrt@2.15          | YES            | only complex and uint8 calls are refused
            aten.add.Tensor                | executorch@1.6         | YES            | only channels-last and complex calls fail
            aten.conv2d                    | onnx@2.16              | YES            | only a dynamic stride fails
            aten.relu                      | coreml@9.0             | YES            | only integers and bfloat16 are refused
            aten.relu                      | executorch-xnnpack@1.6 | YES            | one tensor has no mixed dtypes
            aten.batch_norm                | onnxruntime@1.32       | YES            | float16 loads
            operator.add                   | tensorrt@2.15          | YES            | Python numbers have no odd dtypes
            aten.permute                   | coreml@9.0             | PARTLY         | six dimensions are usual for it
            aten.topk                      | tensorrt@2.15          | PARTLY         | k has a bound
            aten.conv2d                    | executorch-xnnpack@1.6 | PARTLY         | an unknown tensor is not an absent one
            aten.max_pool2d                | executorch-xnnpack@1.6 | PARTLY         | its lowering does not read the indices
            aten.mean.dim                  | executorch-xnnpack@1.6 | PARTLY         | the dtype may be left out
            aten.adaptive_avg_pool2d       | executorch-xnnpack@1.6 | PARTLY         | its second lowering is for channels-last calls
            torchao.quantize_affine        | executorch-xnnpack@1.6 | PARTLY         | a pattern takes it
            aten.cummax                    | tensorrt@2.15          | FALLS_BACK     | it has no converter
            aten.cummax                    | onnx@2.16              | BLOCKED        | it has no converter
            aten.cummax                    | executorch-xnnpack@1.6 | BLOCKED        | it fails before the delegate sees it
            aten.cummax                    | openvino@2026.5        | BLOCKED        | two limits leave no call
            aten.grid_sampler              | executorch-xnnpack@1.6 | FALLS_BACK     | no call is delegated
            aten.polar                     | tensorrt@2.15          | FALLS_BACK     | complex numbers are usual for it
            aten.mean.out                  | executorch@1.6         | YES            | the runtime has this kernel
            delegate.XnnpackBackend        | executorch-xnnpack@1.6 | YES            | the runtime has this delegate
            delegate.XnnpackBackend        | executorch@1.6         | BLOCKED        | the runtime lacks this delegate
            delegate.XnnpackBackend        | onnx@2.16              | NOT_APPLICABLE | it reads no .pte
            """)
    void saysWhatBecomesOfUsualCalls(String operator, String backend, Availability expected, String why) {
        OnBackend on = on(operator, backend);

        assertThat(Availability.of(on.support(), on.limits())).as(why).isEqualTo(expected);
    }

    @Test
    void commonLimitsComeFirstAndRareOnesAreKept() {
        List<Limit> limits = on("aten.topk", "tensorrt@2.15").limits();

        assertThat(limits.get(0).summary()).isEqualTo("Some calls are refused: k must be static and at most 3840.");
        assertThat(limits.get(0).impact()).isEqualTo(Severity.FALLBACK);
        assertThat(limits.subList(1, limits.size()))
                .allMatch(Limit::rare)
                .extracting(Limit::summary)
                .contains("TensorRT has no complex dtypes.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aten.conv2d | onnx@2.16        | is bfloat16, it is lowered to onnx.Conv, which breaks
            aten.conv2d | onnxruntime@1.32 | is float64, it is lowered to onnx.Conv, which has no CPU kernel
            aten.linear | onnxruntime@1.32 | is bfloat16, it is lowered to onnx.Gemm, which has no CPU kernel
            aten.relu   | coreml@9.0       | Core ML has no bfloat16.
            """)
    void listsTheDtypesThatALaterStageRefuses(String operator, String backend, String words) {
        assertThat(on(operator, backend).limits())
                .anyMatch(limit -> limit.rare() && limit.summary().contains(words));
    }

    @Test
    void whatUsualCallsAreLoweredToComesFirst() {
        assertThat(on("aten.conv2d", "executorch@1.6").lowersTo())
                .extracting(Operator::toString)
                .containsSubsequence("aten.convolution.default", "aten.view_as_real.default");
    }

    @Test
    void aFallbackDoesNotHideTheCallsThatBlock() {
        OnBackend on = on("aten.grid_sampler", "executorch-xnnpack@1.6");

        assertThat(Availability.FALLS_BACK.understates(on.limits())).isTrue();
        assertThat(on.limits().get(0).summary())
                .startsWith("When its input has more than 4 dimensions, it is lowered to");
    }

    @Test
    void aRecipeIsOfferedOnlyWhereItIsProvenAndNeeded() {
        assertThat(on("aten.cummax", "onnx@2.16").recipe()).extracting("name").isEqualTo("cummax");
        assertThat(on("aten.cummax", "xla@2.9").recipe()).isNull();
        assertThat(on("aten.add.Tensor", "executorch@1.6").recipe()).isNull();
    }

    @ParameterizedTest
    @CsvSource({
        "x.softmax, aten.softmax.int",
        "'.topk(3, dim=-1)', aten.topk.default",
        "LayerNorm, aten.layer_norm.default",
        "nn.LSTM, aten.lstm.input",
        "nn.EmbeddingBag, aten.embedding_bag.padding_idx"
    })
    void aNameLeadsFirstToTheOperatorThatItStandsFor(String name, String operator) {
        assertThat(Opcompat.create().withBackends(List.of("onnx")).explain(name))
                .extracting(Explanation::operator)
                .startsWith(Operator.parse(operator));
    }

    @Test
    void anOperatorIsNotNamedAfterALayerThatMerelyUsesIt() {
        Operator zeros = Operator.parse("aten.zeros");

        assertThat(PythonNames.of(zeros)).containsExactly("torch.zeros");
        assertThat(PythonNames.callersOf(zeros)).contains("nn.LSTM");
        assertThat(PythonNames.of(Operator.parse("aten.grid_sampler"))).startsWith("F.grid_sample");
    }

    private static OnBackend on(String operator, String backend) {
        return Opcompat.create()
                .withBackends(List.of(backend))
                .explainEach(List.of(Operator.parse(operator)))
                .get(0)
                .backends()
                .get(0);
    }
}
