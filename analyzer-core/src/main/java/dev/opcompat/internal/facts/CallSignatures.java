package dev.opcompat.internal.facts;

import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.PythonText;
import dev.opcompat.internal.program.Range;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.ValueSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes a program's inputs and outputs as its callers see them. */
public final class CallSignatures {
    private CallSignatures() {}

    public static CallSignature of(Program program) {
        Signature signature = program.signature();
        List<Signature.Input> userInputs = signature.userInputs();
        List<String> inputNames = userInputs.stream().map(Signature.Input::name).toList();
        Nesting inputNesting = Nesting.ofArguments(signature.inputStructure(), signature.argumentNames(), inputNames);
        List<ValueSpec> inputs = new ArrayList<>();
        for (int i = 0; i < userInputs.size(); i++) {
            inputs.add(
                    describe(program.graph(), userInputs.get(i).argument(), inputNames.get(i), inputNesting.path(i)));
        }

        List<Argument> results =
                signature.userOutputs().stream().map(Signature.Output::argument).toList();
        List<String> outputNames = results.stream().map(PythonText::of).toList();
        Nesting outputNesting = Nesting.ofResult(signature.outputStructure(), outputNames);
        List<ValueSpec> outputs = new ArrayList<>();
        for (int i = 0; i < results.size(); i++) {
            String path = outputNesting.path(i);
            String name = results.get(i) instanceof Argument.Value value ? value.name() : path;
            outputs.add(describe(program.graph(), results.get(i), name, path));
        }
        return new CallSignature(inputs, outputs, inputNesting.text(), outputNesting.text(), Mutations.of(program));
    }

    /** Describes any value of a graph, or a constant. */
    public static ValueSpec describe(Graph graph, Argument argument, String name, String path) {
        if (!(argument instanceof Argument.Value value)) {
            return new ValueSpec(name, path, ValueSpec.Kind.CONSTANT, null, List.of(), null, PythonText.of(argument));
        }
        return describe(graph.type(value.name()), value.kind(), name, path);
    }

    /** Describes a value by its type, or by its kind alone if the type is not known. */
    public static ValueSpec describe(@Nullable ValueType type, Argument.Kind valueKind, String name, String path) {
        if (type instanceof ValueType.Tensor tensor) {
            List<Dimension> shape =
                    tensor.sizes().stream().map(size -> dimension(size, true)).toList();
            return new ValueSpec(
                    name, path, ValueSpec.Kind.TENSOR, tensor.dtype().toString(), shape, null, null);
        }
        ValueSpec.Kind kind = switch (valueKind) {
            case TENSOR -> ValueSpec.Kind.TENSOR;
            case SYM_INT -> ValueSpec.Kind.SYM_INT;
            case SYM_FLOAT -> ValueSpec.Kind.SYM_FLOAT;
            case SYM_BOOL -> ValueSpec.Kind.SYM_BOOL;
            case OBJECT, TUPLE -> ValueSpec.Kind.OBJECT;
        };
        Dimension symbol = type instanceof ValueType.Scalar scalar ? dimension(scalar.value(), false) : null;
        return new ValueSpec(name, path, kind, null, List.of(), symbol, null);
    }

    private static Dimension dimension(Size size, boolean neverNegative) {
        if (size instanceof Size.Static fixed) {
            return new Dimension.Static(fixed.value());
        }
        Range range = size.range();
        Long min = range.min();
        if (neverNegative && (min == null || min < 0)) {
            min = 0L;
        }
        return new Dimension.Dynamic(size.toString(), min, range.max());
    }
}
