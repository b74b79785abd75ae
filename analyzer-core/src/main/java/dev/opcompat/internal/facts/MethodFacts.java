package dev.opcompat.internal.facts;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.io.ProgramNames;
import dev.opcompat.internal.pt2.StructureParser;
import dev.opcompat.internal.pte.Method;
import dev.opcompat.internal.pte.PteReader;
import dev.opcompat.internal.pte.Value;
import dev.opcompat.internal.pte.Value.Storage;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.ExecutionPlan;
import dev.opcompat.report.GraphCounts;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Describes the methods of a {@code .pte} in the terms of any other program. */
public final class MethodFacts {
    /** What ExecuTorch calls the node that stands for a delegated part. */
    private static final Operator DELEGATE_CALL = new Operator("higher_order", "executorch_call_delegate", "");

    /** Stands where a dtype would, for weights in a form that only their delegate can read. */
    private static final String DELEGATED = "delegated";

    private static final Provenance PROVENANCE = new Provenance(
            "pte",
            PteReader.SCHEMA,
            null,
            "An ExecuTorch runtime loads it if it has every kernel and delegate that the file calls.");

    private final List<Method> reported = new ArrayList<>();
    private final Map<String, String> constants = new TreeMap<>();

    /** Methods that only return constants are settings rather than programs, unless the file has nothing else. */
    public MethodFacts(List<Method> methods) {
        for (Method method : methods) {
            if (method.isConstant()) {
                constants.put(method.name(), returned(method));
            } else {
                reported.add(method);
            }
        }
        if (reported.isEmpty()) {
            reported.addAll(methods);
        }
    }

    /** The methods that get a report each. */
    public List<Method> programs() {
        return List.copyOf(reported);
    }

    /**
     * A report with no assessments yet.
     *
     * @throws OpcompatException if its weights are too many to count
     */
    public ProgramReport of(Method method, String file, String fileName) {
        try {
            ExecutionPlan plan = plan(method);
            Weights weights = weights(method, Math.addExact(plan.delegateBytes(), method.externalDelegateBytes()));
            String name = ProgramNames.of(fileName, method.name(), reported.size());
            return new ProgramReport(
                    file,
                    name,
                    PROVENANCE,
                    weights,
                    signature(method),
                    counts(method),
                    List.of(),
                    notes(method, plan),
                    List.of(),
                    List.of(),
                    plan);
        } catch (ArithmeticException e) {
            throw new OpcompatException("this .pte file is damaged: its sizes add up to too much. Export it again.", e);
        }
    }

    private static String returned(Method method) {
        List<String> texts = new ArrayList<>();
        for (Value output : method.outputs()) {
            texts.add(describe(output, "", "").summary());
        }
        return texts.size() == 1 ? texts.get(0) : texts.toString();
    }

    private ExecutionPlan plan(Method method) {
        Map<String, ExecutionPlan.Kernel> kernels = new TreeMap<>();
        for (Method.KernelCall call : method.kernelCalls()) {
            Set<String> dtypes = new LinkedHashSet<>();
            call.tensors().forEach(tensor -> dtypes.add(tensor.type().name()));
            String key = call.operator() + " " + dtypes;
            ExecutionPlan.Kernel known = kernels.get(key);
            kernels.put(
                    key,
                    new ExecutionPlan.Kernel(
                            call.operator(), List.copyOf(dtypes), known == null ? 1 : known.calls() + 1));
        }
        Map<String, ExecutionPlan.Delegate> delegates = new TreeMap<>();
        long delegateBytes = method.sharedDelegateBytes();
        for (Method.Delegate part : method.delegates()) {
            ExecutionPlan.Delegate known =
                    delegates.getOrDefault(part.backend(), new ExecutionPlan.Delegate(part.backend(), 0, 0));
            delegateBytes = Math.addExact(delegateBytes, part.bytes());
            delegates.put(
                    part.backend(),
                    new ExecutionPlan.Delegate(part.backend(), known.parts() + 1, known.bytes() + part.bytes()));
        }
        return new ExecutionPlan(
                method.name(),
                List.copyOf(kernels.values()),
                List.copyOf(delegates.values()),
                tally(method, Set.of(Storage.CONSTANT, Storage.MUTABLE), 0).totalBytes(),
                delegateBytes,
                tally(method, Set.of(Storage.EXTERNAL), method.externalDelegateBytes())
                        .totalBytes(),
                method.plannedBytes().stream().mapToLong(Long::longValue).sum(),
                constants);
    }

    /** The file does not tell parameters from other tensors that never change. */
    private static Weights weights(Method method, long delegateBytes) {
        Weights.Tally none = tally(method, Set.of(), 0);
        Weights.Tally buffers = tally(method, Set.of(Storage.MUTABLE), 0);
        Weights.Tally constants = tally(method, Set.of(Storage.CONSTANT, Storage.EXTERNAL), delegateBytes);
        long bytes = Math.addExact(buffers.totalBytes(), constants.totalBytes());
        Weights.InModule root = new Weights.InModule("", 0, buffers.totalElements(), constants.totalElements(), bytes);
        return new Weights(none, buffers, constants, null, bytes == 0 ? List.of() : List.of(root));
    }

    private static Weights.Tally tally(Method method, Set<Storage> wanted, long delegateBytes) {
        Map<String, Long> elements = new HashMap<>();
        Map<String, Long> bytes = new HashMap<>(delegateBytes == 0 ? Map.of() : Map.of(DELEGATED, delegateBytes));
        for (Value.Tensor tensor : method.stored()) {
            if (wanted.contains(tensor.storage())) {
                elements.merge(tensor.type().name(), tensor.elements(), Math::addExact);
                bytes.merge(tensor.type().name(), tensor.bytes(), Math::addExact);
            }
        }
        return new Weights.Tally(elements, bytes);
    }

    private static List<String> notes(Method method, ExecutionPlan plan) {
        List<String> notes = new ArrayList<>();
        if (plan.externalBytes() > 0) {
            notes.add(
                    "It needs a .ptd file, which holds weights that this file lacks. Ship that file too, and load it with the program, or the app fails. The .ptd was not checked.");
        }
        if (method.stored().stream().anyMatch(tensor -> !tensor.type().isKnown())) {
            notes.add("Some of its weights have a dtype that this release does not know, and count as 0 bytes.");
        }
        return notes;
    }

    private static GraphCounts counts(Method method) {
        Map<Operator, Integer> calls = new HashMap<>();
        method.kernelCalls().forEach(call -> calls.merge(call.operator(), 1, Integer::sum));
        int delegated = method.delegates().stream()
                .mapToInt(part -> part.instructions().size())
                .sum();
        if (delegated > 0) {
            calls.put(DELEGATE_CALL, delegated);
        }
        Map<String, Integer> kinds = new HashMap<>(Map.of(
                "placeholder",
                method.inputs().size(),
                "call_function",
                method.kernelCalls().size() + delegated,
                "output",
                1));
        kinds.values().removeAll(Set.of(0));
        return new GraphCounts(kinds, calls, calls);
    }

    private static CallSignature signature(Method method) {
        StructureParser structures = new StructureParser(Map.of());
        List<String> inputNames = numbered("input", method.inputs().size());
        List<String> outputNames = numbered("output", method.outputs().size());
        Nesting inputs = Nesting.ofArguments(structures.parse(method.inputStructure()), List.of(), inputNames);
        Nesting outputs = Nesting.ofResult(structures.parse(method.outputStructure()), outputNames);
        return new CallSignature(
                describe(method.inputs(), inputNames, inputs),
                describe(method.outputs(), outputNames, outputs),
                inputs.text(),
                outputs.text(),
                List.of());
    }

    /** Apps pass values by position, and the file has no names for them. */
    private static List<String> numbered(String stem, int count) {
        List<String> names = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            names.add(stem + index);
        }
        return names;
    }

    private static List<ValueSpec> describe(List<Value> values, List<String> names, Nesting nesting) {
        List<ValueSpec> specs = new ArrayList<>();
        for (int index = 0; index < values.size(); index++) {
            specs.add(describe(values.get(index), names.get(index), nesting.path(index)));
        }
        return specs;
    }

    private static ValueSpec describe(Value value, String name, String path) {
        if (value instanceof Value.Tensor tensor) {
            // Of a dynamic tensor the file has the largest sizes, and not which of them may be smaller.
            List<Dimension> shape = new ArrayList<>();
            for (long size : tensor.sizes()) {
                shape.add(tensor.dynamic() ? Dimension.Dynamic.upTo(size) : new Dimension.Static(size));
            }
            return new ValueSpec(
                    name, path, ValueSpec.Kind.TENSOR, tensor.type().name(), shape, null, null);
        }
        return value instanceof Value.Literal literal
                ? new ValueSpec(name, path, ValueSpec.Kind.CONSTANT, null, List.of(), null, literal.text())
                : new ValueSpec(name, path, ValueSpec.Kind.OBJECT, null, List.of(), null, null);
    }
}
