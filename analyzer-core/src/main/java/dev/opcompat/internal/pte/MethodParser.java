package dev.opcompat.internal.pte;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.text.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one ExecutionPlan. */
final class MethodParser {
    // Fields of ExecutionPlan.
    private static final int NAME = 0;
    private static final int STRUCTURES = 1;
    private static final int VALUES = 2;
    private static final int INPUTS = 3;
    private static final int OUTPUTS = 4;
    private static final int CHAINS = 5;
    private static final int OPERATORS = 6;
    private static final int DELEGATES = 7;
    private static final int ARENAS = 8;

    // Members of the union InstructionArguments.
    private static final int KERNEL_CALL = 1;
    private static final int DELEGATE_CALL = 2;
    private static final int MOVE = 3;
    private static final int JUMP = 4;
    private static final int FREE = 5;

    private final List<Value> values = new ArrayList<>();

    /** For each value: itself if it is a tensor, or else the first tensor in it, if any. */
    private final List<Value.@Nullable Tensor> firstTensors = new ArrayList<>();

    private final List<String> kernels = new ArrayList<>();
    private final List<Operator> operators = new ArrayList<>();
    private final List<Method.KernelCall> kernelCalls = new ArrayList<>();
    private final List<Method.Delegate> delegates = new ArrayList<>();

    private MethodParser() {}

    static Method parse(Table plan, Segments segments) {
        return new MethodParser().method(plan, segments);
    }

    private Method method(Table plan, Segments segments) {
        List<Long> arenas = plan.numbers(ARENAS, Long.BYTES);
        ValueParser parser = new ValueParser(segments, arenas);
        for (Table value : plan.tables(VALUES)) {
            values.add(parser.value(value));
        }
        for (Value value : values) {
            firstTensors.add(firstTensorIn(value));
        }
        for (Table operator : plan.tables(OPERATORS)) {
            addOperator(operator.text(0), operator.text(1));
        }
        Set<Span> compiled = new LinkedHashSet<>();
        for (Table delegate : plan.tables(DELEGATES)) {
            Span data = segments.ofDelegate(delegate.required(1, "a delegate's data"));
            compiled.add(data);
            delegates.add(new Method.Delegate(delegate.text(0), data.length(), new ArrayList<>()));
        }
        Map<String, Long> missing = new HashMap<>();
        compiled.forEach(data -> missing.putAll(segments.missingWeights(data)));
        List<Table> chains = plan.tables(CHAINS);
        if (chains.isEmpty()) {
            throw Bytes.damaged("a method has no list of instructions");
        }
        for (int index = 0; index < chains.size(); index++) {
            addChain(index, chains.get(index));
        }
        Table structures = plan.table(STRUCTURES);
        return new Method(
                plan.text(NAME),
                picked(plan.numbers(INPUTS, Integer.BYTES)),
                picked(plan.numbers(OUTPUTS, Integer.BYTES)),
                structures == null ? "" : structures.text(0),
                structures == null ? "" : structures.text(1),
                kernels,
                kernelCalls,
                delegates,
                parser.stored(),
                delegates.isEmpty() ? 0 : segments.namedBytes(),
                missing.values().stream().reduce(0L, Math::addExact),
                plannedBytes(arenas));
    }

    /** The first entry is reserved, and the runtime skips it. */
    private static List<Long> plannedBytes(List<Long> arenas) {
        List<Long> planned = arenas.subList(Math.min(1, arenas.size()), arenas.size());
        long total = 0;
        for (long bytes : planned) {
            total = Math.addExact(total, bytes);
            if (bytes < 0) {
                throw Bytes.damaged("it plans " + bytes + " bytes of memory");
            }
        }
        return List.copyOf(planned);
    }

    private Value.@Nullable Tensor firstTensorIn(Value value) {
        Value.Tensor first = value instanceof Value.Tensor tensor ? tensor : null;
        for (long index : value instanceof Value.Items items ? items.indices() : List.<Long>of()) {
            if (index != -1 && Table.pick(values, index, "value") instanceof Value.Tensor tensor && first == null) {
                first = tensor;
            }
        }
        return first;
    }

    private void addOperator(String name, String overload) {
        String kernel = overload.isEmpty() ? name : name + "." + overload;
        try {
            operators.add(Operator.parse(name.contains("::") ? kernel : "aten::" + kernel));
        } catch (OpcompatException e) {
            throw Bytes.damaged(Problems.quote(kernel) + " is not the name of an operator");
        }
        kernels.add(kernel);
    }

    private void addChain(int chainIndex, Table chain) {
        List<Table> instructions = chain.tables(2);
        List<Table> traces = chain.tables(3);
        for (int index = 0; index < instructions.size(); index++) {
            String name = chainIndex + ":" + index;
            int kind = (int) instructions.get(index).unsigned(0, 1);
            Table call = instructions.get(index).required(1, "an instruction");
            long first = call.signed(0, Integer.BYTES);
            switch (kind) {
                case KERNEL_CALL ->
                    kernelCalls.add(new Method.KernelCall(
                            name,
                            Table.pick(kernels, first, "operator"),
                            Table.pick(operators, first, "operator"),
                            tensorsOf(call),
                            traces.size() == instructions.size() ? locationOf(traces.get(index)) : Location.UNKNOWN));
                case DELEGATE_CALL -> {
                    picked(call.numbers(1, Integer.BYTES));
                    Table.pick(delegates, first, "delegate").instructions().add(name);
                }
                case MOVE -> picked(List.of(first, call.signed(1, Integer.BYTES)));
                case JUMP, FREE -> picked(List.of(first));
                default -> throw PteReader.unknown("an instruction of kind " + kind);
            }
        }
    }

    private List<Value.Tensor> tensorsOf(Table call) {
        List<Value.Tensor> tensors = new ArrayList<>();
        for (long index : call.numbers(1, Integer.BYTES)) {
            Table.pick(values, index, "value");
            Value.Tensor tensor = firstTensors.get((int) index);
            if (tensor != null) {
                tensors.add(tensor);
            }
        }
        return tensors;
    }

    private List<Value> picked(List<Long> indices) {
        List<Value> picked = new ArrayList<>();
        for (long index : indices) {
            picked.add(Table.pick(values, index, "value"));
        }
        return picked;
    }

    /** Files written with {@code emit_stacktrace} have the frames of a Python traceback. */
    private static Location locationOf(Table frames) {
        StringBuilder trace = new StringBuilder();
        for (Table frame : frames.tables(0)) {
            trace.append("File \"").append(frame.text(0)).append("\", line ").append(frame.signed(1, Integer.BYTES));
            trace.append("\n    ").append(frame.text(3)).append('\n');
        }
        return new Location("", trace.toString());
    }
}
