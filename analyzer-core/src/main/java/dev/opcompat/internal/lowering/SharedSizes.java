package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.program.Expression;
import dev.opcompat.internal.program.Size;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * PyTorch reads each symbol once in a graph, from an input of the program where it can, and computes each size from
 * those once. That matters because a partitioner may tie all the readers of a size together.
 */
final class SharedSizes {
    private static final Operator READ = Operator.aten("sym_size.int");
    private static final Operator MULTIPLY = Operator.parse("operator.mul");

    private final OperationGraph before;
    private final OperationGraph.Builder graph;
    private final Map<String, Integer> known = new HashMap<>();
    private @Nullable Map<String, Integer> inputsBySymbol;

    SharedSizes(OperationGraph before, OperationGraph.Builder graph) {
        this.before = before;
        this.graph = graph;
    }

    /** Notes the size that a call gives. False if it only reads one that is known, which then replaces its result. */
    boolean isFirstToRead(Operation operation) {
        List<@Nullable Object> results = operation.form().results();
        if (results.size() != 1
                || !(results.get(0) instanceof Size.Symbolic size)
                || operation.results()[0] < 0) {
            return true;
        }
        Integer earlier = known.putIfAbsent(size.toString(), operation.results()[0]);
        if (earlier == null || !operation.operator().equals(READ)) {
            return true;
        }
        graph.replace(operation.results()[0], earlier);
        return false;
    }

    /** The value of a size that a step of this call takes; -1 if the call has no dynamic size to compute it from. */
    int read(Size.Symbolic size, Operation lowered) {
        Set<String> ofTheCall = new TreeSet<>();
        Call.leaves(lowered.form().values()).forEach(leaf -> collect(leaf, ofTheCall));
        Set<String> symbols = new TreeSet<>();
        collect(size, symbols);
        // A lowering does not always say how it computes a size. It is then taken to need all of the call's.
        boolean isSpelledOut = known.containsKey(size.toString()) || ofTheCall.containsAll(symbols);
        String key = isSpelledOut ? size.toString() : ofTheCall.toString();
        Integer value = known.get(key);
        if (value != null) {
            return value;
        } else if (isSpelledOut && size.expression() instanceof Expression.Symbol symbol) {
            return symbol(symbol.name(), size, lowered);
        }
        int[] factors = (isSpelledOut ? symbols : ofTheCall)
                .stream().mapToInt(name -> symbol(name, size, lowered)).toArray();
        return factors.length == 0 ? -1 : add(key, MULTIPLY, factors, size, lowered);
    }

    private int symbol(String name, Size.Symbolic size, Operation lowered) {
        Integer value = known.get(name);
        if (value != null) {
            return value;
        }
        Integer input = inputsBySymbol().get(name);
        return add(name, READ, input == null ? lowered.operands() : new int[] {input}, size, lowered);
    }

    private int add(String key, Operator operator, int[] inputs, Size.Symbolic size, Operation lowered) {
        CallForm.Lineage lineage = lowered.form().lineage().then(List.of(operator));
        CallForm form =
                new CallForm(Dialect.ATEN, operator, List.of(), List.of(), List.of(size), false, Set.of(), lineage);
        int value = graph.newValue();
        graph.add(new Operation(form, new int[][] {inputs}, new int[] {value}, lowered.origin()));
        known.put(key, value);
        return value;
    }

    private Map<String, Integer> inputsBySymbol() {
        if (inputsBySymbol == null) {
            inputsBySymbol = new HashMap<>();
            for (int input = before.inputs().size() - 1; input >= 0; input--) {
                Set<String> symbols = new HashSet<>();
                before.inputs().get(input).sizes().forEach(size -> collect(size, symbols));
                for (String symbol : symbols) {
                    inputsBySymbol.put(symbol, input);
                }
            }
        }
        return inputsBySymbol;
    }

    private static void collect(@Nullable Object value, Set<String> symbols) {
        if (value instanceof TensorValue tensor) {
            Call.leaves(tensor.shape()).forEach(size -> collect(size, symbols));
        } else if (value instanceof Size.Symbolic size) {
            collect(size.expression(), symbols);
        } else if (value instanceof Expression.Symbol symbol) {
            symbols.add(symbol.name());
        } else if (value instanceof Expression.Call call) {
            call.operands().forEach(operand -> collect(operand, symbols));
        }
    }
}
