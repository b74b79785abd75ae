package dev.opcompat.internal.catalog;

import dev.opcompat.Operator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/**
 * An operator's signature: {@code aten::add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor}.
 * {@link #toString} gives back the text that {@link #parse} read.
 *
 * @param namespace empty where the text has none, as in {@code native_functions.yaml}
 * @param overload empty for the unnamed overload
 * @param arguments positional arguments first, then keyword-only ones
 */
public record Schema(String namespace, String name, String overload, List<Argument> arguments, List<Result> results) {
    private static final Set<String> ASSIGNING_DUNDERS = Set.of(
            "__iadd__",
            "__isub__",
            "__imul__",
            "__idiv__",
            "__imod__",
            "__ipow__",
            "__ilshift__",
            "__irshift__",
            "__iand__",
            "__ixor__",
            "__ior__");

    /** How an operator delivers its results. The variants of one operation differ in this alone. */
    public enum Kind {
        /** Returns new values. */
        FUNCTIONAL,
        /** Writes into keyword-only arguments. */
        OUT,
        /** Overwrites {@code self}. */
        IN_PLACE,
        /** Also updates positional arguments other than {@code self}, such as running statistics. */
        MUTABLE
    }

    /** One argument, with its default as the schema spells it. */
    public record Argument(SchemaType type, String name, Optional<String> defaultValue, boolean keywordOnly) {
        /** Whether an out variant writes a result here. */
        public boolean isOut() {
            return keywordOnly && type.isMutable();
        }

        public boolean isSelf() {
            return !keywordOnly && name.equals("self");
        }

        @Override
        public String toString() {
            return type + " " + name + (defaultValue.isPresent() ? "=" + defaultValue.get() : "");
        }
    }

    /** One returned value. The name may be empty. */
    public record Result(SchemaType type, String name) {
        @Override
        public String toString() {
            return name.isEmpty() ? type.toString() : type + " " + name;
        }
    }

    public Schema {
        arguments = List.copyOf(arguments);
        results = List.copyOf(results);
    }

    /**
     * Reads a schema in PyTorch's own spacing.
     *
     * @throws dev.opcompat.OpcompatException with the column where the text stops being a schema
     */
    public static Schema parse(String text) {
        return new SchemaParser(text).schema();
    }

    /** The operator that this schema declares; ATen's, if the schema has no namespace. */
    public Operator operator() {
        return new Operator(namespace.isEmpty() ? "aten" : namespace, name, overload.isEmpty() ? "default" : overload);
    }

    /** The name as torchgen's files spell it: {@code add.Tensor}, {@code relu}. */
    public String torchgenName() {
        return overload.isEmpty() ? name : name + "." + overload;
    }

    public Kind kind() {
        if (name.endsWith("_") && (!name.endsWith("__") || ASSIGNING_DUNDERS.contains(name))) {
            return Kind.IN_PLACE;
        }
        Kind kind = Kind.FUNCTIONAL;
        for (Argument argument : arguments) {
            if (argument.isOut()) {
                return Kind.OUT;
            }
            if (argument.type().isMutable() && !argument.isSelf()) {
                kind = Kind.MUTABLE;
            }
        }
        return kind;
    }

    public List<Argument> outArguments() {
        return arguments.stream().filter(Argument::isOut).toList();
    }

    /** The four arguments dtype, layout, device and pin_memory of a factory function, or nothing. */
    public List<Argument> tensorOptions() {
        List<String> wanted = List.of("ScalarType dtype", "Layout layout", "Device device", "bool pin_memory");
        List<Argument> found = new ArrayList<>();
        for (Argument argument : arguments) {
            String declared = argument.type().base().name() + " " + argument.name();
            if (!wanted.get(found.size()).equals(declared)) {
                found.clear();
            }
            if (argument.keywordOnly() && wanted.get(found.size()).equals(declared)) {
                found.add(argument);
            }
            if (found.size() == wanted.size()) {
                return List.copyOf(found);
            }
        }
        return List.of();
    }

    /** Everything after the name: {@code (Tensor self) -> Tensor}. */
    public String signature() {
        StringJoiner declared = new StringJoiner(", ", "(", ")");
        boolean positional = true;
        for (Argument argument : arguments) {
            if (positional && argument.keywordOnly()) {
                declared.add("*");
                positional = false;
            }
            declared.add(argument.toString());
        }
        StringJoiner returned = results.size() == 1 ? new StringJoiner("") : new StringJoiner(", ", "(", ")");
        for (Result result : results) {
            returned.add(result.toString());
        }
        return declared + " -> " + returned;
    }

    @Override
    public String toString() {
        return (namespace.isEmpty() ? "" : namespace + "::") + torchgenName() + signature();
    }
}
