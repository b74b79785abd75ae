package dev.opcompat.internal.program;

import dev.opcompat.Operator;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a call takes or gives: a reference to a value, a constant, a nested graph, or a list of those. */
public sealed interface Argument {
    /** Python's {@code None}; also the result of a call that gives nothing. */
    @SuppressWarnings("ClassInitializationDeadlock") // That takes a second place that makes a None.
    Argument NONE = new None();

    /** What a {@link Value} refers to. */
    enum Kind {
        TENSOR,
        SYM_INT,
        SYM_FLOAT,
        SYM_BOOL,
        /** An instance of a TorchBind class. */
        OBJECT,
        /** The whole result of a multi-output call. Only the getitems of {@link Graph#calls()} take one. */
        TUPLE
    }

    /** A graph input or an earlier call's output. {@link Graph#type} describes it. */
    record Value(String name, Kind kind) implements Argument {}

    /** See {@link #NONE}. */
    record None() implements Argument {}

    record Int(long value) implements Argument {}

    record Real(double value) implements Argument {}

    record Complex(double real, double imaginary) implements Argument {}

    record Bool(boolean value) implements Argument {}

    record Text(String value) implements Argument {}

    record ScalarType(DType dtype) implements Argument {}

    /** As PyTorch names it, such as {@code channels_last}. */
    record MemoryFormat(String name) implements Argument {}

    /** As PyTorch names it, such as {@code strided}. */
    record Layout(String name) implements Argument {}

    record Device(String type, @Nullable Long index) implements Argument {}

    /** An operator handed to a higher-order one, such as {@code with_effects}. */
    record Target(Operator operator) implements Argument {}

    /** A branch, loop body or region. Its value names are its own. */
    record Subgraph(String name, Graph graph) implements Argument {}

    /** A list or tuple of anything, lists included. */
    record Items(List<Argument> items) implements Argument {
        public Items {
            items = List.copyOf(items);
        }
    }

    record Dictionary(List<NamedArgument> entries) implements Argument {
        public Dictionary {
            entries = List.copyOf(entries);
        }
    }

    /** A kind from a newer schema, by its tag in the file. */
    record Unknown(String tag) implements Argument {}

    /** Adds this argument, or everything inside it if it is a list or dictionary, as far as it has the given type. */
    default <T extends Argument> void collect(Class<T> type, Collection<? super T> into) {
        if (this instanceof Items list) {
            for (Argument item : list.items()) {
                item.collect(type, into);
            }
        } else if (this instanceof Dictionary dictionary) {
            for (NamedArgument entry : dictionary.entries()) {
                entry.value().collect(type, into);
            }
        } else if (type.isInstance(this)) {
            into.add(type.cast(this));
        }
    }
}
