package dev.opcompat.internal.partition;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * PyTorch computes each symbolic size once in a graph, and reads it from an input of the program where it can. That
 * matters here because all the readers of a size are {@link Ties tied} together.
 */
final class SharedSizes {
    private static final Operator SYM_SIZE = Operator.aten("sym_size.int");

    private final Dataflow flow;
    private final LoweredGraph.Builder graph;
    private final Map<Size, Integer> inputsBySize = new HashMap<>();
    private final Map<Object, Integer> known = new HashMap<>();

    SharedSizes(Dataflow flow, LoweredGraph.Builder graph) {
        this.flow = flow;
        this.graph = graph;
        for (int input = 0; input < flow.inputCount(); input++) {
            for (Size size : symbolicSizes(input)) {
                inputsBySize.putIfAbsent(size, input);
            }
        }
    }

    static boolean isRead(Operator operator) {
        return operator.equals(SYM_SIZE);
    }

    /** The reference for a size that the saved graph reads. */
    int saved(LoweredCall call) {
        if (call.value() >= 0 && flow.type(call.value()) instanceof ValueType.Scalar scalar) {
            return once(scalar.value(), call);
        }
        return graph.add(call);
    }

    /** The reference for a lowering's nth read of a size. Steps do not say of which axis, so they are taken in order. */
    int read(LoweredCall call, Site site, int nth) {
        List<Size> sizes = new ArrayList<>();
        for (int value : Lowerer.concat(site.inputs())) {
            sizes.addAll(symbolicSizes(value));
        }
        List<Size> distinct = sizes.stream().distinct().toList();
        if (distinct.isEmpty()) {
            return LoweredGraph.CONSTANT;
        }
        Size size = distinct.get(nth % distinct.size());
        Integer input = inputsBySize.get(size);
        return once(size, input == null ? call : call.withInputs(new int[] {LoweredGraph.input(input)}));
    }

    /** The reference for arithmetic on sizes. The same operator on the same sizes is taken to give the same number. */
    int computed(LoweredCall call) {
        if (Arrays.stream(call.inputs()).allMatch(input -> input == LoweredGraph.CONSTANT)) {
            return LoweredGraph.CONSTANT;
        }
        return once(List.of(call.operator(), Arrays.toString(call.inputs())), call);
    }

    private int once(Object key, LoweredCall call) {
        return known.computeIfAbsent(key, unused -> graph.add(call));
    }

    private List<Size> symbolicSizes(int value) {
        return flow.type(value) instanceof ValueType.Tensor tensor && tensor.isDynamic()
                ? tensor.sizes().stream().filter(Size.Symbolic.class::isInstance).toList()
                : List.of();
    }
}
