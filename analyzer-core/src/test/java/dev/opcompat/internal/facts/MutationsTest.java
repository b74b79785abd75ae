package dev.opcompat.internal.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.NamedArgument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.Provenance;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Each program has the inputs x and y. */
class MutationsTest {
    private static final Map<String, ValueType> TYPES =
            Map.of("x", type(DType.FLOAT32), "same", type(DType.FLOAT32), "half", type(DType.FLOAT16));

    @Test
    void followsEveryViewThatPyTorchDeclares() {
        Set<String> mayCopy = Set.of("coalesce", "lift_fresh", "pin_memory", "slice_inverse", "to");
        List<Operator> views = Catalog.bundled().operators().stream()
                .filter(operator -> operator.namespace().equals("aten") && !mayCopy.contains(operator.name()))
                .filter(operator -> !operator.name().matches("_.*|.*indices|values")) // Private, or of sparse tensors.
                .filter(MutationsTest::returnsAView)
                .toList();

        assertThat(views)
                .hasSizeGreaterThan(50)
                .allSatisfy(view -> assertThat(changed(call("view", view.toString(), arg("self", "x")), addTo("view")))
                        .containsExactly("x"));
    }

    private static boolean returnsAView(Operator operator) {
        List<Schema.Result> results =
                Catalog.bundled().find(operator).orElseThrow().schema().results();
        return !results.isEmpty() && results.get(0).type().base().alias().equals("a");
    }

    @Test
    void aConversionIsAViewOnlyIfItHasNothingToDo() {
        NamedArgument x = arg("self", "x");
        NamedArgument copy = new NamedArgument("copy", new Argument.Bool(true), false);

        assertThat(changed(call("same", "aten.to.dtype", x), addTo("same"))).containsExactly("x");
        assertThat(changed(call("same", "aten.to.dtype", x, copy), addTo("same")))
                .isEmpty();
        assertThat(changed(call("half", "aten.to.dtype", x), addTo("half"))).isEmpty();
    }

    @Test
    void aViewMayLeaveItsRegion() {
        Graph body = new Graph(
                List.of(tensor("inner")),
                List.of(call("row", "aten.select.int", arg("self", "inner"))),
                List.of(tensor("row")),
                Map.of());
        NamedArgument graph = new NamedArgument("", new Argument.Subgraph("body", body), false);

        assertThat(changed(call("view", "higher_order.wrap_with_set_grad_enabled", graph, arg("", "y")), addTo("view")))
                .containsExactly("y");
    }

    @Test
    void anOutVariantChangesItsResultsWhateverTheirNames() {
        NamedArgument result = new NamedArgument("max_values", tensor("y"), true);

        assertThat(changed(call("max", "aten.max.dim_max", arg("self", "x"), result)))
                .containsExactly("y");
    }

    @Test
    void fakeQuantizationUpdatesItsObserver() {
        String operator = "aten.fused_moving_avg_obs_fake_quant.default";

        assertThat(changed(call("quantized", operator, arg("self", "x"), arg("running_min", "y"))))
                .containsExactly("y");
    }

    private static List<String> changed(Node... nodes) {
        Graph graph = new Graph(List.of(tensor("x"), tensor("y")), List.of(nodes), List.of(), TYPES);
        Signature signature =
                new Signature(List.of(input("x"), input("y")), List.of(), null, null, List.of(), Map.of());
        Program program = new Program("model", graph, signature, new Provenance("pt2", "8.20", null, ""), List.of());
        return Mutations.of(program).stream().map(Mutation::name).toList();
    }

    private static Signature.Input input(String name) {
        return new Signature.Input(Signature.InputRole.USER, name, tensor(name), name);
    }

    private static Node addTo(String value) {
        return call("add", "aten.add_.Tensor", arg("self", value));
    }

    private static Node call(String result, String operator, NamedArgument... arguments) {
        return new Node(result, Operator.parse(operator), List.of(arguments), tensor(result), Location.UNKNOWN);
    }

    private static NamedArgument arg(String name, String value) {
        return new NamedArgument(name, tensor(value), false);
    }

    private static Argument tensor(String name) {
        return new Argument.Value(name, Argument.Kind.TENSOR);
    }

    private static ValueType type(DType dtype) {
        return new ValueType.Tensor(dtype, List.of(), "cpu", "strided");
    }
}
