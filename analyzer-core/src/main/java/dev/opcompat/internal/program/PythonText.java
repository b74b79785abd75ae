package dev.opcompat.internal.program;

import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Prints arguments and calls as they would be written in Python. */
public final class PythonText {
    private PythonText() {}

    /** Such as {@code add = aten.add.Tensor(x, 1, alpha=2)}. */
    public static String of(Node node) {
        StringJoiner call = new StringJoiner(", ", node.name() + " = " + node.operator() + "(", ")");
        for (NamedArgument argument : node.arguments()) {
            call.add((argument.keyword() ? argument.name() + "=" : "") + of(argument.value()));
        }
        return call.toString();
    }

    /** Such as {@code [1, None, 'mean']}. A value prints as its name. */
    public static String of(Argument argument) {
        if (argument instanceof Argument.Value value) {
            return value.name();
        } else if (argument instanceof Argument.Int number) {
            return Long.toString(number.value());
        } else if (argument instanceof Argument.Real number) {
            return real(number.value());
        } else if (argument instanceof Argument.Complex number) {
            return "complex(" + real(number.real()) + ", " + real(number.imaginary()) + ")";
        } else if (argument instanceof Argument.Bool bool) {
            return bool.value() ? "True" : "False";
        } else if (argument instanceof Argument.Text text) {
            return quoted(text.value());
        } else if (argument instanceof Argument.ScalarType type) {
            return "torch." + type.dtype();
        } else if (argument instanceof Argument.MemoryFormat format) {
            return "torch." + format.name();
        } else if (argument instanceof Argument.Layout layout) {
            return "torch." + layout.name();
        } else if (argument instanceof Argument.Device device) {
            return quoted(device.index() == null ? device.type() : device.type() + ":" + device.index());
        } else if (argument instanceof Argument.Target target) {
            return target.operator().toString();
        } else if (argument instanceof Argument.Subgraph subgraph) {
            return subgraph.name();
        } else if (argument instanceof Argument.Items list) {
            return list.items().stream().map(PythonText::of).collect(Collectors.joining(", ", "[", "]"));
        } else if (argument instanceof Argument.Dictionary dictionary) {
            return dictionary.entries().stream()
                    .map(entry -> quoted(entry.name()) + ": " + of(entry.value()))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        return argument instanceof Argument.Unknown unknown ? "<" + unknown.tag() + ">" : "None";
    }

    /** A string literal. */
    public static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
    }

    private static String real(double value) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        }
        return Double.isNaN(value)
                ? "nan"
                : Double.toString(value).replace(".0E", "E").replace('E', 'e');
    }
}
