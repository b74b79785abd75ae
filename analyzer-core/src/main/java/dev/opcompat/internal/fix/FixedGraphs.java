package dev.opcompat.internal.fix;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.FileNeeds;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes the graph that a program has after its fixes. A rewritten call stays as a link that no stage meets, so that
 * what feeds it stays alive. Beside it stand its steps, on values of their own, for the stages to judge.
 * Equal calls have equal steps, so those stand only once in a graph.
 */
final class FixedGraphs {
    private static final Operator LINK = new Operator("builtins", "rewritten", "");
    private static final Operator AS_REAL = Operator.aten("view_as_real");
    private static final Operator AS_COMPLEX = Operator.aten("view_as_complex");

    private final Map<SavedCall, FixRule> rules;

    /** By the origin that some steps have: the calls that are rewritten to them. */
    private final Map<SavedCall, List<SavedCall>> sharing = new HashMap<>();

    FixedGraphs(Map<SavedCall, FixRule> rules) {
        this.rules = rules;
    }

    /** The program's inputs, and no calls but the steps of one. */
    static ModelGraph ofSteps(ModelGraph model, Operation call, FixRule rule) {
        OperationGraph.Builder next = model.asSaved().next();
        rule.stepsFor(call.form()).forEach(step -> addStep(step, call.origin(), next));
        return new ModelGraph(model.dialect(), next.build(new int[0]), FileNeeds.NONE);
    }

    /** Repeats each diagnostic about shared steps for every call that they stand for. */
    List<Diagnostic> forEachCall(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .flatMap(each -> sharing.getOrDefault(each.origin(), List.of(each.origin())).stream()
                        .map(call -> new Diagnostic(each.refusal(), call)))
                .toList();
    }

    OperationGraph of(OperationGraph graph) {
        OperationGraph.Builder next = graph.next();
        IdentityHashMap<FixRule, Map<CallForm, List<SavedCall>>> alike = new IdentityHashMap<>();
        // For each complex value that is made from pairs of reals: those pairs. A recipe reads them in its place.
        Map<Integer, Integer> pairs = new HashMap<>();
        for (Operation operation : graph.operations()) {
            boolean isAsSaved = operation.form().lineage().chain().size() == 1;
            FixRule rule = isAsSaved ? rules.get(operation.origin()) : null;
            int[] operands = operation.operands();
            boolean isPaired = operands.length > 0 && pairs.containsKey(operands[0]);
            if (rule != null) {
                alike.computeIfAbsent(rule, unused -> new IdentityHashMap<>())
                        .computeIfAbsent(operation.form(), unused -> addSteps(operation, rule, next))
                        .add(operation.origin());
                replace(operation, graph, next, pairs);
            } else if (isPaired && operation.operator().equals(AS_REAL)) {
                next.add(link(operation.reading(value -> pairs.getOrDefault(value, value))));
            } else if (!isPaired || !operation.form().semantics().effect()) {
                next.add(operation.withBodiesMapped(this::of));
                if (operation.operator().equals(AS_COMPLEX) && operands.length == 1) {
                    Arrays.stream(operation.results()).forEach(result -> pairs.put(result, operands[0]));
                }
            }
        }
        return next.build(graph.outputs());
    }

    /** Gives the list for the calls that share these steps. */
    private List<SavedCall> addSteps(Operation call, FixRule rule, OperationGraph.Builder next) {
        SavedCall origin = call.origin().standIn();
        rule.stepsFor(call.form()).forEach(step -> addStep(step, origin, next));
        return sharing.computeIfAbsent(origin, unused -> new ArrayList<>());
    }

    private static void replace(
            Operation call, OperationGraph graph, OperationGraph.Builder next, Map<Integer, Integer> pairs) {
        List<TensorValue> given = CallTypes.tensors(call.form().values());
        if (Arrays.stream(call.operands()).anyMatch(value -> isComplex(graph, value) && !pairs.containsKey(value))) {
            given.stream()
                    .filter(tensor -> CallTypes.isComplex(tensor.dtype().toString()))
                    .forEach(tensor -> addStep(view(call, AS_REAL, tensor, asPairs(tensor)), call.origin(), next));
        }
        Operation link = link(call.reading(value -> pairs.getOrDefault(value, value)));
        if (call.results().length == 1
                && isComplex(graph, call.results()[0])
                && call.form().results().get(0) instanceof TensorValue result) {
            // This view is dead code if only recipes read the result.
            int[] pair = {next.newValue()};
            pairs.put(call.results()[0], pair[0]);
            next.add(link.giving(pair));
            CallForm view = view(call, AS_COMPLEX, asPairs(result), result);
            next.add(new Operation(view, new int[][] {pair}, call.results(), call.origin()));
        } else {
            next.add(link);
        }
    }

    private static Operation link(Operation call) {
        CallForm form = call.form().renamed(Dialect.ATEN, LINK).with(CallForm.Lineage.saved(LINK));
        return call.with(form).with(Operation.Standing.STOPPED);
    }

    private static void addStep(CallForm step, SavedCall origin, OperationGraph.Builder next) {
        int[][] inputs = new int[step.values().size()][];
        for (int position = 0; position < inputs.length; position++) {
            inputs[position] = Call.leaves(step.values().get(position)).stream()
                    .mapToInt(leaf -> leaf instanceof TensorValue ? next.newValue() : -1)
                    .toArray();
        }
        int[] results =
                step.results().stream().mapToInt(unused -> next.newValue()).toArray();
        Arrays.stream(results).forEach(next::retain);
        next.add(new Operation(step, inputs, results, origin));
    }

    private static CallForm view(Operation call, Operator operator, TensorValue from, TensorValue to) {
        Map<String, @Nullable Object> arguments = new HashMap<>();
        arguments.put("self", from);
        return FixRule.step(call.form(), operator, arguments, to);
    }

    private static TensorValue asPairs(TensorValue complex) {
        List<@Nullable Object> shape = Call.leaves(complex.shape());
        shape.add(2L);
        return new TensorValue("float32", shape);
    }

    private static boolean isComplex(OperationGraph graph, int value) {
        SavedValue saved = graph.saved(value);
        return saved != null
                && saved.type() instanceof ValueType.Tensor tensor
                && CallTypes.isComplex(tensor.dtype().toString());
    }
}
