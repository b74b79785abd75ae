package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.program.Expression;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * PyTorch reads each symbol once in a graph, from an input of the program where it can, and computes each size from
 * those once. That matters here because all the readers of a size are {@link Ties tied} together.
 */
final class SharedSizes {
    private static final Operator SYM_SIZE = Operator.aten("sym_size.int");

    private final Dataflow flow;
    private final LoweredGraph.Builder graph;
    private final Map<String, Integer> inputsBySymbol = new HashMap<>();
    private final Map<String, Integer> known = new HashMap<>();

    SharedSizes(Dataflow flow, LoweredGraph.Builder graph) {
        this.flow = flow;
        this.graph = graph;
        for (int input = 0; input < flow.inputCount(); input++) {
            for (String symbol : Lowerer.isTensor(flow, input) ? symbolsOf(input) : Set.<String>of()) {
                inputsBySymbol.putIfAbsent(symbol, input);
            }
        }
    }

    static boolean isRead(Operator operator) {
        return operator.equals(SYM_SIZE);
    }

    /** The reference for a size that the saved graph reads. */
    int saved(LoweredCall call) {
        if (call.value() >= 0 && flow.type(call.value()) instanceof ValueType.Scalar scalar) {
            return once(scalar.value().toString(), call);
        }
        return graph.add(call);
    }

    /**
     * The reference for a lowering's nth read of a size. Steps do not say of which axis, so the call's symbols are taken
     * in order, those of its numbers first. The recorded call may have had more of them than this one.
     */
    int read(LoweredCall call, Site site, int nth) {
        Set<String> ofNumbers = new LinkedHashSet<>();
        Set<String> ofTensors = new LinkedHashSet<>();
        for (int value : Lowerer.concat(site.inputs())) {
            (Lowerer.isTensor(flow, value) ? ofTensors : ofNumbers).addAll(symbolsOf(value));
        }
        ofNumbers.addAll(ofTensors);
        if (nth >= ofNumbers.size()) {
            return LoweredGraph.CONSTANT;
        }
        String symbol = new ArrayList<>(ofNumbers).get(nth);
        Integer input = inputsBySymbol.get(symbol);
        return once(symbol, input == null ? call : call.withInputs(new int[] {LoweredGraph.input(input)}));
    }

    /** The reference for arithmetic on sizes. The same operator on the same sizes is taken to give the same number. */
    int computed(LoweredCall call) {
        int[] varying = Arrays.stream(call.inputs())
                .filter(input -> input != LoweredGraph.CONSTANT)
                .toArray();
        if (varying.length == 0) {
            return LoweredGraph.CONSTANT;
        }
        // 2 * (3 * s) is one product.
        boolean merges = varying.length == 1
                && varying[0] >= 0
                && graph.call(varying[0]).operator().equals(call.operator());
        return merges ? varying[0] : once(call.operator() + Arrays.toString(varying), call);
    }

    private int once(String key, LoweredCall call) {
        return known.computeIfAbsent(key, unused -> graph.add(call));
    }

    private Set<String> symbolsOf(int value) {
        ValueType type = flow.type(value);
        List<Size> sizes = type instanceof ValueType.Tensor tensor
                ? tensor.sizes()
                : type instanceof ValueType.Scalar scalar ? List.of(scalar.value()) : List.of();
        Set<String> symbols = new LinkedHashSet<>();
        for (Size size : sizes) {
            if (size instanceof Size.Symbolic symbolic) {
                collectSymbols(symbolic.expression(), symbols);
            }
        }
        return symbols;
    }

    private static void collectSymbols(Expression expression, Set<String> symbols) {
        if (expression instanceof Expression.Symbol symbol) {
            symbols.add(symbol.name());
        } else if (expression instanceof Expression.Call call) {
            call.operands().forEach(operand -> collectSymbols(operand, symbols));
        }
    }
}
