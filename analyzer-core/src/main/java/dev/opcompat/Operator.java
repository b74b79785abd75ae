package dev.opcompat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a node calls: one overload of a dispatcher operator ({@code aten.add.Tensor}), a higher-order operator
 * ({@code higher_order.cond}) or a Python function ({@code operator.getitem}); or in an {@code .onnx}, an ONNX
 * operator ({@code onnx.Conv}, or with its domain {@code onnx.com.microsoft.Attention}). Operators sort by their printed name.
 *
 * @param namespace {@code aten}, {@code higher_order}, a custom library, or a Python function's module
 * @param name the name within the namespace, such as {@code add}
 * @param overload {@code default} for the unnamed overload; empty for whatever is not a dispatcher operator
 */
public record Operator(String namespace, String name, String overload) implements Comparable<Operator> {
    /** Picks one element of a multi-output call. */
    public static final Operator GETITEM = new Operator("operator", "getitem", "");

    private static final String ATEN = "aten";
    private static final String HIGHER_ORDER = "higher_order";
    private static final String DEFAULT = "default";
    private static final String ONNX = "onnx";
    private static final Set<String> WITHOUT_OVERLOADS = Set.of(HIGHER_ORDER, ONNX);
    private static final Set<String> PYTHON_MODULES = Set.of("operator", "math", "builtins", "torch");
    private static final List<String> PREFIXES =
            List.of("torch.ops.", "torch._ops.", "executorch.exir.dialects.edge._ops.", "exir_ops.edge.");

    public Operator {
        if (namespace.isEmpty() || name.isEmpty()) {
            throw new IllegalArgumentException("An operator needs a namespace and a name");
        }
    }

    /**
     * Reads any usual spelling: {@code aten.add.Tensor}, {@code torch.ops.aten.add.Tensor}, {@code aten::add.Tensor},
     * {@code _operator.getitem}. A missing overload is the default one, and a bare name is ATen's.
     *
     * @throws OpcompatException if the text is not an operator name
     */
    public static Operator parse(String text) {
        String spelling = text.strip();
        for (String prefix : PREFIXES) {
            if (spelling.startsWith(prefix)) {
                return qualified(split(spelling.substring(prefix.length()), text), text);
            }
        }
        List<String> parts = split(spelling, text);
        if (spelling.contains("::")) {
            return qualified(parts, text);
        }
        if (parts.size() == 1) {
            return aten(spelling);
        }
        String first = parts.get(0).equals("_operator") ? "operator" : parts.get(0);
        if (PYTHON_MODULES.contains(first)) {
            List<String> module = new ArrayList<>(parts.subList(0, parts.size() - 1));
            module.set(0, first);
            return new Operator(String.join(".", module), parts.get(parts.size() - 1), "");
        }
        return qualified(parts, text);
    }

    /**
     * Reads torchgen's spelling of an ATen operator, which has no namespace: {@code add.Tensor}, {@code relu}.
     *
     * @throws OpcompatException if the text is not an operator name
     */
    public static Operator aten(String nameAndOverload) {
        return qualified(split(ATEN + "." + nameAndOverload.strip(), nameAndOverload), nameAndOverload);
    }

    private static Operator qualified(List<String> parts, String text) {
        if (parts.size() == 2) {
            return new Operator(parts.get(0), parts.get(1), WITHOUT_OVERLOADS.contains(parts.get(0)) ? "" : DEFAULT);
        }
        String last = parts.get(parts.size() - 1);
        // PyTorch has a library called onnx too, as in onnx.Attention.opset23.
        if (parts.size() > 2 && parts.get(0).equals(ONNX) && (parts.size() > 3 || !last.matches("default|opset\\d+"))) {
            return new Operator(String.join(".", parts.subList(0, parts.size() - 1)), last, "");
        }
        if (parts.size() == 3) {
            return new Operator(parts.get(0), parts.get(1), parts.get(2));
        }
        throw notAnOperator(text);
    }

    private static List<String> split(String spelling, String text) {
        List<String> parts = new ArrayList<>(3);
        String dotted = spelling.replace("::", ".");
        int start = 0;
        for (int at = 0; at <= dotted.length(); at++) {
            char c = at < dotted.length() ? dotted.charAt(at) : '.';
            if (c == '.' && at > start) {
                parts.add(dotted.substring(start, at));
                start = at + 1;
            } else if ((c < 'a' || c > 'z') && c != '_' && !Character.isLetterOrDigit(c)) {
                throw notAnOperator(text);
            }
        }
        return parts;
    }

    private static OpcompatException notAnOperator(String text) {
        return new OpcompatException(
                "'" + text + "' is not an operator name. Write it like aten.add.Tensor or aten::add.Tensor.");
    }

    /** Whether this operator takes graphs or other operators as arguments. */
    public boolean isHigherOrder() {
        return namespace.equals(HIGHER_ORDER);
    }

    /** Whether this is a plain Python function, such as {@code operator.mul} or {@code torch.sym_max}. */
    public boolean isPython() {
        return overload.isEmpty() && !WITHOUT_OVERLOADS.contains(namespace) && !namespace.startsWith(ONNX + ".");
    }

    /** All overloads together: {@code aten.add}. */
    public String packetName() {
        return namespace + "." + name;
    }

    /** As torchgen's YAML files spell it: {@code add.Tensor}, {@code relu}. */
    public String torchgenName() {
        return overload.isEmpty() || overload.equals(DEFAULT) ? name : name + "." + overload;
    }

    /** As schemas and selective-build files spell it: {@code aten::add.Tensor}, {@code aten::relu}. */
    public String schemaName() {
        return namespace + "::" + torchgenName();
    }

    /** As PyTorch prints it, and as every report does: {@code aten.relu.default}, {@code operator.getitem}. */
    @Override
    public String toString() {
        return overload.isEmpty() ? packetName() : packetName() + "." + overload;
    }

    @Override
    public int compareTo(Operator other) {
        // Printing both is slow in a sort, and needless where they differ within the name.
        boolean namesDecide =
                namespace.equals(other.namespace) && !name.startsWith(other.name) && !other.name.startsWith(name);
        return namesDecide ? name.compareTo(other.name) : toString().compareTo(other.toString());
    }

    // Written out because a record's generated equals and hashCode take tens of milliseconds to link on a cold JVM.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Operator that
                && name.equals(that.name)
                && overload.equals(that.overload)
                && namespace.equals(that.namespace);
    }

    @Override
    public int hashCode() {
        return (namespace.hashCode() * 31 + name.hashCode()) * 31 + overload.hashCode();
    }
}
