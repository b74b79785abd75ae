package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.NamedArgument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.ValueType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The distinct {@link CallForm}s of one program. */
final class CallForms {
    private static final Call.Opaque UNKNOWN = new Call.Opaque("unknown");
    private static final Call.Opaque COMPLEX = new Call.Opaque("complex");
    private static final Call.Opaque OBJECT = new Call.Opaque("object");

    private final Map<List<Object>, CallForm> forms = new LinkedHashMap<>();
    private final IdentityHashMap<ValueType.Tensor, TensorValue> tensors = new IdentityHashMap<>();
    private @Nullable Doubt doubt;
    private int calls;

    /** How many have been asked for so far. */
    int calls() {
        return calls;
    }

    /** The mask has a bit for each argument that is computed from a trainable parameter. */
    CallForm of(Node node, List<Argument> returned, Graph graph, long trainable) {
        doubt = null;
        calls++;
        List<String> names = new ArrayList<>(node.arguments().size());
        List<@Nullable Object> values = new ArrayList<>(node.arguments().size());
        for (NamedArgument argument : node.arguments()) {
            names.add(argument.name().isEmpty() ? "arg" + names.size() : argument.name());
            Object value = valueOf(argument.value(), graph);
            if (argument.value() instanceof Argument.Value symbol
                    && symbol.kind() == Argument.Kind.SYM_FLOAT
                    && !takesAnyFloat(node.operator(), values)) {
                doubt = Doubt.SYMBOLIC_FLOAT;
            }
            boolean isTrainable = (trainable & Call.bit(values.size())) != 0;
            values.add(isTrainable && value instanceof TensorValue tensor ? tensor.asTrainable() : value);
        }
        List<@Nullable Object> results = valuesOf(returned, graph);
        boolean givesList = node.result() instanceof Argument.Items;
        List<Object> key = Arrays.asList(node.operator(), names, values, results, givesList, doubt);
        CallForm form = forms.get(key);
        if (form == null) {
            Set<CallForm.Mark> marks = Semantics.isCustom(node.operator()) ? Set.of(CallForm.Mark.PINNED) : Set.of();
            CallForm.Lineage lineage = new CallForm.Lineage(List.of(node.operator()), doubt, List.of());
            form = new CallForm(Dialect.ATEN, node.operator(), names, values, results, givesList, marks, lineage);
            forms.put(key, form);
        }
        return form;
    }

    private static boolean takesAnyFloat(Operator operator, List<@Nullable Object> earlierArguments) {
        return operator.overload().isEmpty()
                || Semantics.isCustom(operator)
                || (Semantics.of(operator).takesRunTimeFloat()
                        && earlierArguments.size() == 1
                        && earlierArguments.get(0) instanceof TensorValue self
                        && self.dtype().toString().contains("float"));
    }

    private List<@Nullable Object> valuesOf(List<Argument> arguments, Graph graph) {
        List<@Nullable Object> values = new ArrayList<>(arguments.size());
        for (Argument argument : arguments) {
            values.add(valueOf(argument, graph));
        }
        return values;
    }

    private @Nullable Object valueOf(Argument argument, Graph graph) {
        if (argument instanceof Argument.Value value) {
            return typeOf(graph.type(value.name()));
        } else if (argument instanceof Argument.Int number) {
            return number.value();
        } else if (argument instanceof Argument.Items list) {
            return valuesOf(list.items(), graph);
        } else if (argument instanceof Argument.Real number) {
            return number.value();
        } else if (argument instanceof Argument.Bool flag) {
            return flag.value();
        } else if (argument instanceof Argument.Text text) {
            return text.value();
        } else if (argument instanceof Argument.ScalarType type) {
            doubt = type.dtype() == DType.UNKNOWN ? Doubt.TOO_NEW : doubt;
            return type.dtype().toString();
        } else if (argument instanceof Argument.MemoryFormat format) {
            return format.name();
        } else if (argument instanceof Argument.Layout layout) {
            return layout.name();
        } else if (argument instanceof Argument.Device device) {
            return device.type();
        } else if (argument instanceof Argument.Complex) {
            return COMPLEX;
        } else if (argument instanceof Argument.Unknown) {
            doubt = Doubt.TOO_NEW;
            return UNKNOWN;
        }
        return argument instanceof Argument.None ? null : OBJECT;
    }

    private Object typeOf(@Nullable ValueType type) {
        if (type instanceof ValueType.Scalar scalar) {
            return TensorValue.sizeOf(scalar.value());
        }
        if (!(type instanceof ValueType.Tensor tensor)) {
            return OBJECT;
        }
        if (tensor.dtype() == DType.UNKNOWN) {
            doubt = Doubt.TOO_NEW;
        } else if (!tensor.layout().equals("strided")) {
            doubt = Doubt.NOT_DENSE;
        }
        return tensors.computeIfAbsent(tensor, TensorValue::of);
    }
}
