package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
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
import org.jspecify.annotations.Nullable;

/**
 * A graph with its values numbered, built once and then judged by every backend. The bodies of {@code no_grad} and
 * autocast regions stand in line, each after its region's call, which is left with no inputs and no results.
 */
public final class Dataflow {
    private static final Set<String> REGIONS = Set.of("wrap_with_set_grad_enabled", "wrap_with_autocast");

    /**
     * One saved call.
     *
     * @param form shared by all calls with the same operator, argument values and tensor types
     * @param inputs for each argument of the node, the values in it
     * @param results the value of each result; -1 for one that is None or a constant
     * @param bodies its branches or loop bodies
     * @param inRegion whether the file has it inside a region's body
     */
    @SuppressWarnings("ArrayRecordComponent") // lists of boxes would triple the memory of a large graph
    public record Site(
            Node node, CallForm form, int[][] inputs, int[] results, List<Dataflow> bodies, boolean inRegion) {
        /** None if the call leaves the argument out. */
        int[] valuesOf(String argument) {
            int position = form.names().indexOf(argument);
            return position < 0 ? new int[0] : inputs[position];
        }
    }

    private final CallForms forms;
    private final List<Site> sites = new ArrayList<>();
    private final List<String> names = new ArrayList<>();
    private final List<@Nullable ValueType> types = new ArrayList<>();
    private final BitSet trainable = new BitSet();
    private final Set<String> weights;
    private final Set<String> declaredChanged;
    private final int inputCount;
    private final int[] outputs;
    private final int[] lastUse;

    private Dataflow(Graph graph, Set<String> weights, Set<String> declaredChanged, CallForms forms) {
        this.declaredChanged = declaredChanged;
        this.forms = forms;
        this.weights = weights;
        Map<String, Integer> scope = new HashMap<>();
        for (Argument input : graph.inputs()) {
            define(input, graph, scope);
        }
        inputCount = names.size();
        for (int input = 0; input < inputCount; input++) {
            trainable.set(input, types.get(input) instanceof ValueType.Tensor tensor && tensor.requiresGrad());
        }
        addNodes(graph, scope, false);
        outputs = valuesIn(new Argument.Items(graph.outputs()), scope);
        lastUse = new int[names.size()];
        for (int index = 0; index < sites.size(); index++) {
            for (int[] argument : sites.get(index).inputs()) {
                for (int value : argument) {
                    lastUse[value] = index;
                }
            }
        }
        Arrays.fill(lastUse, 0, inputCount, Integer.MAX_VALUE);
        for (int output : outputs) {
            lastUse[output] = Integer.MAX_VALUE;
        }
    }

    public static Dataflow of(Program program) {
        Signature signature = program.signature();
        return new Dataflow(program.graph(), signature.weightValues(), signature.changedValues(), new CallForms());
    }

    /** In execution order. */
    public List<Site> sites() {
        return sites;
    }

    /** Values are numbered from 0, the graph's inputs first. */
    public int valueCount() {
        return names.size();
    }

    public int inputCount() {
        return inputCount;
    }

    public int[] outputs() {
        return outputs.clone();
    }

    public String name(int value) {
        return names.get(value);
    }

    public @Nullable ValueType type(int value) {
        return types.get(value);
    }

    public boolean isWeight(int value) {
        return value < inputCount && weights.contains(names.get(value));
    }

    /** Whether the signature says that the program changes this input, as that of a functionalized program does. */
    boolean isDeclaredChanged(int input) {
        return declaredChanged.contains(names.get(input));
    }

    /** The distinct forms of the calls here and in every nested graph. */
    List<CallForm> forms() {
        return forms.all();
    }

    /** Whether a later call reads the value, or whoever runs the graph can. */
    boolean outlives(int value, int siteIndex) {
        return lastUse[value] > siteIndex;
    }

    private void addNodes(Graph graph, Map<String, Integer> scope, boolean inRegion) {
        for (Node node : graph.nodes()) {
            List<Argument.Subgraph> subgraphs = node.operator().isHigherOrder() ? node.subgraphs() : List.of();
            if (subgraphs.size() == 1 && inline(node, subgraphs.get(0).graph(), graph, scope, inRegion)) {
                continue;
            }
            int[][] inputs = new int[node.arguments().size()][];
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = valuesIn(node.arguments().get(i).value(), scope);
            }
            List<Argument> returned = resultsOf(node);
            int[] results = new int[returned.size()];
            for (int i = 0; i < results.length; i++) {
                results[i] = define(returned.get(i), graph, scope);
            }
            long trainableArguments = passGradients(node, inputs, results);
            List<Dataflow> bodies = new ArrayList<>(0);
            for (Argument.Subgraph subgraph : subgraphs) {
                bodies.add(new Dataflow(subgraph.graph(), Set.of(), Set.of(), forms));
            }
            sites.add(new Site(
                    node,
                    forms.of(node, returned, graph, trainableArguments),
                    inputs,
                    results,
                    List.copyOf(bodies),
                    inRegion));
        }
    }

    /** Marks the call's floating-point results as trainable if an argument is, and gives a bit for each that is. */
    private long passGradients(Node node, int[][] inputs, int[] results) {
        long arguments = 0;
        for (int position = 0; position < inputs.length; position++) {
            for (int value : inputs[position]) {
                arguments |= trainable.get(value) ? Call.bit(position) : 0;
            }
        }
        String name = node.operator().name();
        boolean passes =
                arguments != 0 && !name.startsWith("detach") && !name.startsWith("new_") && !name.endsWith("_like");
        for (int result : results) {
            if (passes && result >= 0 && types.get(result) instanceof ValueType.Tensor tensor) {
                trainable.set(result, tensor.dtype().isFloatingPoint());
            }
        }
        return arguments;
    }

    /** A region's operands follow its body in the arguments. If the two do not match up, it stays a nested graph. */
    private boolean inline(Node node, Graph body, Graph outer, Map<String, Integer> scope, boolean inRegion) {
        Operator operator = node.operator();
        int firstOperand = node.arguments().size() - body.inputs().size();
        List<Argument> results = resultsOf(node);
        if (!REGIONS.contains(operator.name())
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
        Node bare = new Node(node.name(), operator, List.of(), Argument.NONE, node.location());
        sites.add(new Site(bare, forms.of(bare, List.of(), outer, 0), new int[0][], new int[0], List.of(), inRegion));
        addNodes(body, inner, true);
        for (int i = 0; i < results.size(); i++) {
            alias(results.get(i), outer, scope, body.outputs().get(i), inner);
        }
        return true;
    }

    private void alias(
            Argument name, Graph graph, Map<String, Integer> scope, Argument same, Map<String, Integer> otherScope) {
        int[] values = valuesIn(same, otherScope);
        if (name instanceof Argument.Value value && values.length == 1) {
            scope.put(value.name(), values[0]);
        } else {
            define(name, graph, scope);
        }
    }

    private static List<Argument> resultsOf(Node node) {
        if (node.result() instanceof Argument.Items tuple) {
            return tuple.items();
        }
        return node.result() instanceof Argument.None ? List.of() : List.of(node.result());
    }

    /** A result that is itself a list counts as one value, under each name in it. */
    private int define(Argument argument, Graph graph, Map<String, Integer> scope) {
        List<Argument.Value> values = new ArrayList<>(1);
        argument.collect(Argument.Value.class, values);
        if (values.isEmpty()) {
            return -1;
        }
        for (Argument.Value value : values) {
            scope.put(value.name(), names.size());
        }
        names.add(values.get(0).name());
        types.add(graph.type(values.get(0).name()));
        return names.size() - 1;
    }

    private static int[] valuesIn(Argument argument, Map<String, Integer> scope) {
        List<Argument.Value> values = new ArrayList<>(1);
        argument.collect(Argument.Value.class, values);
        int[] numbers = new int[values.size()];
        int count = 0;
        for (Argument.Value value : values) {
            Integer number = scope.get(value.name());
            if (number != null) {
                numbers[count++] = number;
            }
        }
        return count == numbers.length ? numbers : Arrays.copyOf(numbers, count);
    }
}
