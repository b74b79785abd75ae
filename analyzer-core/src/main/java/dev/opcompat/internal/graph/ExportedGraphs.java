package dev.opcompat.internal.graph;

import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes the graph of an exported program. The bodies of {@code no_grad} and autocast regions stand in line, each after
 * its region's call, which is left with no inputs and no results.
 */
public final class ExportedGraphs {
    private static final int[] LITERALS = {};

    private final CallForms forms;
    private final OperationGraph.Builder graph = new OperationGraph.Builder(List.of(), 0);
    private final BitSet trainable = new BitSet();

    private ExportedGraphs(CallForms forms) {
        this.forms = forms;
    }

    public static ModelGraph of(Program program) {
        Signature signature = program.signature();
        Map<String, Signature.InputRole> roles = new HashMap<>();
        signature.inputs().forEach(input -> roles.put(input.name(), input.role()));
        OperationGraph read = new ExportedGraphs(new CallForms()).read(program.graph(), roles);
        Functionalizer functionalizer = new Functionalizer(read, updatesIn(signature));
        OperationGraph asSaved = functionalizer.asSaved();
        OperationGraph functional = functionalizer.functional();
        List<Argument> literals = signature.outputs().stream()
                .map(Signature.Output::argument)
                .filter(output -> !(output instanceof Argument.Value))
                .toList();
        List<String> fixedInputs = signature.userInputs().stream()
                .filter(input -> !(input.argument() instanceof Argument.Value))
                .map(Signature.Input::name)
                .toList();
        return new ModelGraph(
                Dialect.ATEN,
                asSaved,
                functional.isSameAs(asSaved) ? asSaved : functional,
                functionalizer.writers(),
                fixedInputs,
                literals,
                FileNeeds.NONE);
    }

    /** Of a program that was saved in functional form: by input, the output that is written back to it. */
    private static Map<String, String> updatesIn(Signature signature) {
        Set<String> changed = signature.changedValues();
        Map<String, String> byTarget = new HashMap<>();
        for (Signature.Output output : signature.outputs()) {
            if (output.argument() instanceof Argument.Value value) {
                byTarget.putIfAbsent(output.target(), value.name());
            }
        }
        Map<String, String> updates = new HashMap<>();
        for (Signature.Input input : signature.inputs()) {
            if (changed.contains(input.name())) {
                updates.put(input.name(), byTarget.getOrDefault(input.target(), ""));
            }
        }
        return updates;
    }

    private OperationGraph read(Graph saved, Map<String, Signature.InputRole> roles) {
        Map<String, Integer> scope = new HashMap<>();
        for (Argument input : saved.inputs()) {
            int value = define(input, saved, scope, roles);
            if (value >= 0) {
                trainable.set(value, graph.saved(value).type() instanceof ValueType.Tensor it && it.requiresGrad());
                if (graph.saved(value).isWeight()) {
                    graph.setConstant(value);
                }
            }
        }
        graph.endInputs();
        addNodes(saved, scope, false);
        int[] outputs = valuesIn(new Argument.Items(saved.outputs()), scope);
        return graph.build(Arrays.stream(outputs).filter(value -> value >= 0).toArray());
    }

    private void addNodes(Graph saved, Map<String, Integer> scope, boolean inRegion) {
        for (Node node : saved.nodes()) {
            List<Argument.Subgraph> subgraphs = node.operator().isHigherOrder() ? node.subgraphs() : List.of();
            if (subgraphs.size() == 1 && inline(node, subgraphs.get(0).graph(), saved, scope, inRegion)) {
                continue;
            }
            int[][] inputs = new int[node.arguments().size()][];
            long trainableArguments = 0;
            for (int position = 0; position < inputs.length; position++) {
                inputs[position] = valuesIn(node.arguments().get(position).value(), scope);
                for (int value : inputs[position]) {
                    trainableArguments |= value >= 0 && trainable.get(value) ? Call.bit(position) : 0;
                }
            }
            List<Argument> returned = resultsOf(node);
            CallForm form = forms.of(node, returned, saved, trainableArguments);
            int[] results = new int[returned.size()];
            for (int position = 0; position < results.length; position++) {
                results[position] = define(returned.get(position), saved, scope, Map.of());
                if (trainableArguments != 0
                        && isFloat(results[position])
                        && !form.semantics().detaches()) {
                    trainable.set(results[position]);
                }
            }
            List<OperationGraph> bodies = new ArrayList<>(0);
            for (Argument.Subgraph subgraph : subgraphs) {
                bodies.add(new ExportedGraphs(forms).read(subgraph.graph(), Map.of()));
            }
            SavedCall origin = new SavedCall(node, inRegion, forms.calls());
            graph.add(new Operation(form, inputs, results, List.copyOf(bodies), origin, Operation.Standing.OPEN));
        }
    }

    private boolean isFloat(int value) {
        return value >= 0
                && graph.saved(value).type() instanceof ValueType.Tensor tensor
                && tensor.dtype().isFloatingPoint();
    }

    /** A region's operands follow its body in the arguments. If the two do not match up, it stays a nested graph. */
    private boolean inline(Node node, Graph body, Graph outer, Map<String, Integer> scope, boolean inRegion) {
        int firstOperand = node.arguments().size() - body.inputs().size();
        List<Argument> results = resultsOf(node);
        if (!Semantics.of(node.operator()).region()
                || firstOperand < 1
                || results.size() != body.outputs().size()) {
            return false;
        }
        Map<String, Integer> inner = new HashMap<>();
        for (int i = 0; i < body.inputs().size(); i++) {
            alias(
                    body.inputs().get(i),
                    body,
                    inner,
                    node.arguments().get(firstOperand + i).value(),
                    scope);
        }
        Node bare = new Node(node.name(), node.operator(), List.of(), Argument.NONE, node.location());
        CallForm form = forms.of(bare, List.of(), outer, 0);
        graph.add(new Operation(form, new int[0][], LITERALS, new SavedCall(bare, inRegion, forms.calls())));
        addNodes(body, inner, true);
        for (int i = 0; i < results.size(); i++) {
            alias(results.get(i), outer, scope, body.outputs().get(i), inner);
        }
        return true;
    }

    private void alias(
            Argument name, Graph saved, Map<String, Integer> scope, Argument same, Map<String, Integer> otherScope) {
        int[] values = valuesIn(same, otherScope);
        if (name instanceof Argument.Value value && values.length == 1) {
            scope.put(value.name(), values[0]);
        } else {
            define(name, saved, scope, Map.of());
        }
    }

    private static List<Argument> resultsOf(Node node) {
        if (node.result() instanceof Argument.Items tuple) {
            return tuple.items();
        }
        return node.result() instanceof Argument.None ? List.of() : List.of(node.result());
    }

    /** A result that is itself a list counts as one value, under each name in it. -1 for a literal. */
    private int define(
            Argument argument, Graph saved, Map<String, Integer> scope, Map<String, Signature.InputRole> roles) {
        List<Argument.Value> values = new ArrayList<>(1);
        argument.collect(Argument.Value.class, values);
        if (values.isEmpty()) {
            return -1;
        }
        String name = values.get(0).name();
        int number = graph.define(new SavedValue(name, saved.type(name), roles.get(name)));
        for (Argument.Value value : values) {
            scope.put(value.name(), number);
        }
        return number;
    }

    private static int[] valuesIn(Argument argument, Map<String, Integer> scope) {
        if (argument instanceof Argument.Value value) {
            return new int[] {scope.getOrDefault(value.name(), -1)};
        }
        List<Argument> items = new ArrayList<>();
        argument.collect(Argument.class, items);
        int[] numbers = new int[items.size()];
        boolean any = false;
        for (int at = 0; at < numbers.length; at++) {
            numbers[at] = items.get(at) instanceof Argument.Value value ? scope.getOrDefault(value.name(), -1) : -1;
            any |= numbers[at] >= 0;
        }
        return any ? numbers : LITERALS;
    }
}
