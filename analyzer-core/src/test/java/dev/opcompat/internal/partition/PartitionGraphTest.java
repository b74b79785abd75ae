package dev.opcompat.internal.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.opcompat.Operator;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.graph.ExportedGraphs;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.NamedArgument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Partition.Unsupported;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.Segment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/**
 * Programs are lines of {@code result operator self other name=value}, on the input x and the weight w, and return the
 * last result. All values are n by n tensors, except for the symbolic size n itself.
 */
class PartitionGraphTest {
    @Test
    void laterReadersOfAChangedTensorWaitForTheChange() {
        Partition partition = estimate("a relu x", "b lgamma x", "c mul_.Tensor a b", "d tanh a");
        assertThat(nodesOf(partition.engines())).containsExactly(List.of("a", "c", "d"));
    }

    @Test
    void aChangeThroughAViewIsWrittenBackBeforeTheBaseIsRead() {
        Partition partition = estimate("a relu x", "v t a", "c lgamma_ v", "d tanh a");
        assertThat(nodesOf(partition.engines())).containsExactly(List.of("a", "v"), List.of("a/written1", "d"));
    }

    @Test
    void callsOnWeightsAloneAreFoldedEvenIfUnsupported() {
        Partition partition = estimate("a lgamma w", "b mul.Tensor x a");
        assertThat(partition.totalOperators()).isEqualTo(1);
        assertThat(partition.engines().get(0).inputs())
                .extracting(input -> input.value().name())
                .containsExactly("x");
    }

    @Test
    void whatIsComputedFromASymbolicSizeIsNotFolded() {
        assertThat(estimate("n sym_size.int x", "a arange end=n", "b lgamma a").unsupported())
                .extracting(Unsupported::operator)
                .containsExactly(Operator.aten("lgamma"));
    }

    @Test
    void anOptionalTensorIsReadEvenIfTheRecordedCallHadNone() {
        String attention = "a scaled_dot_product_attention query=x key=x value=x attn_mask=m";
        assertThat(estimate("m lgamma x", attention).unsupported())
                .extracting(Unsupported::operator)
                .containsExactly(Operator.aten("lgamma"));
    }

    @Test
    void aStaticOnlyConverterFallsBackUnlessDynamicShapesAreAssumed() {
        assertThat(estimate("a log1p x").fallbacks())
                .flatExtracting(Segment.Fallback::nodes)
                .extracting(Segment.Call::cause)
                .containsExactly(Segment.Cause.DYNAMIC_SHAPE);
        assertThat(forecast(
                                PartitionOptions.DEFAULTS.withMinBlockSize(1).withAssumeDynamicShapeSupport(true),
                                "a log1p x")
                        .engines())
                .hasSize(1);
    }

    @Test
    void deadCallsAreLeftOut() {
        assertThat(estimate("a lgamma x", "b relu x").unsupported()).isEmpty();
    }

    @Test
    void impureOperatorsAreListedToo() {
        assertThat(forecast(true, List.of(), "a relu_ x", "b lgamma a").unsupported())
                .extracting(each -> each.operator().name(), Unsupported::impure)
                .containsExactlyInAnyOrder(tuple("relu_", true), tuple("lgamma", false));
    }

    @Test
    void excludingAnOperatorThatIsLoweredAwayIsWarnedOf() {
        assertThat(forecast(false, List.of("aten.t"), "a t x").warnings())
                .singleElement()
                .asString()
                .contains("aten.t.default has no effect", "aten.permute.default");
    }

    @Test
    void anEmptyGraphGivesAPlainReport() {
        Partition partition = estimate();
        assertThat(partition.segments()).isEmpty();
        assertThat(partition.warnings()).isEmpty();
        assertThat(partition.coverage()).isEqualTo(1);
    }

    private static List<List<String>> nodesOf(List<Segment.Engine> engines) {
        return engines.stream().map(Segment.Engine::nodes).toList();
    }

    private static Partition estimate(String... lines) {
        return forecast(false, List.of(), lines);
    }

    private static Partition forecast(boolean lowered, List<String> excluded, String... lines) {
        return forecast(
                PartitionOptions.DEFAULTS
                        .withLowered(lowered)
                        .withMinBlockSize(1)
                        .withTorchExecutedOps(excluded),
                lines);
    }

    private static Partition forecast(PartitionOptions options, String... lines) {
        ModelGraph model = ExportedGraphs.of(program(lines));
        return new Forecaster(BundledProfiles.get("tensorrt@2.13"), options).forecast(model, each -> each.lower(model));
    }

    private static Program program(String... lines) {
        Size n = new Size.Symbolic("Symbol('s0', positive=True, integer=True)", 4L, Map.of());
        ValueType square = new ValueType.Tensor(DType.FLOAT32, List.of(n, n), "cpu", "strided");
        Map<String, ValueType> types = new HashMap<>(Map.of("x", square, "w", square));
        List<Node> nodes = new ArrayList<>();
        Argument last = value("x");
        for (String line : lines) {
            String[] words = line.split(" ", -1);
            List<NamedArgument> arguments = new ArrayList<>();
            for (int index = 2; index < words.length; index++) {
                String[] named = words[index].split("=", -1);
                String name = named.length == 2 ? named[0] : index == 2 ? "self" : "other";
                arguments.add(new NamedArgument(name, value(named[named.length - 1]), false));
            }
            last = value(words[0]);
            types.put(words[0], words[0].equals("n") ? new ValueType.Scalar(Argument.Kind.SYM_INT, n) : square);
            nodes.add(new Node(words[0], Operator.aten(words[1]), arguments, last, Location.UNKNOWN));
        }
        Signature signature = new Signature(
                List.of(
                        new Signature.Input(Signature.InputRole.PARAMETER, "w", value("w"), "w"),
                        new Signature.Input(Signature.InputRole.USER, "x", value("x"), "x")),
                List.of(new Signature.Output(Signature.OutputRole.USER, last, "")),
                null,
                null,
                List.of(),
                Map.of());
        Graph graph = new Graph(List.of(value("w"), value("x")), nodes, List.of(last), types);
        return new Program("model", graph, signature, new Provenance("pt2", "8.20", null, ""), List.of());
    }

    private static Argument value(String name) {
        return new Argument.Value(name, name.equals("n") ? Argument.Kind.SYM_INT : Argument.Kind.TENSOR);
    }
}
