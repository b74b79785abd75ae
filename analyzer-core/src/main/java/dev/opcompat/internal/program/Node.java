package dev.opcompat.internal.program;

import dev.opcompat.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call.
 *
 * @param name unique in its graph; made up where the file is too old to have one
 * @param arguments in schema order; those left at their default are absent
 * @param result a {@link Argument.Value} for one output, {@link Argument.Items} for a tuple or list (even of one), or
 *     {@link Argument#NONE}
 */
public record Node(String name, Operator operator, List<NamedArgument> arguments, Argument result, Location location) {
    public Node {
        arguments = List.copyOf(arguments);
    }

    /** The argument with this name in the schema; null if it was left at its default. */
    public @Nullable Argument argument(String schemaName) {
        for (NamedArgument argument : arguments) {
            if (argument.name().equals(schemaName)) {
                return argument.value();
            }
        }
        return null;
    }

    /** Every argument of one type, in order, looking inside lists and dictionaries. */
    public <T extends Argument> List<T> argumentsOfType(Class<T> type) {
        List<T> found = new ArrayList<>();
        for (NamedArgument argument : arguments) {
            argument.value().collect(type, found);
        }
        return found;
    }

    /** The values that it reads, in order, with repeats. */
    public List<Argument.Value> inputs() {
        return argumentsOfType(Argument.Value.class);
    }

    /** The values that it defines, flattened. */
    public List<Argument.Value> outputs() {
        if (result instanceof Argument.Value value) {
            return List.of(value);
        }
        List<Argument.Value> found = new ArrayList<>();
        result.collect(Argument.Value.class, found);
        return found;
    }

    public List<Argument.Subgraph> subgraphs() {
        return argumentsOfType(Argument.Subgraph.class);
    }

    /**
     * The {@code operator.getitem} calls that PyTorch adds after this one when it loads the file: one per element of
     * the result, used or not, named after the value that it picks. Empty for a single output.
     */
    public List<Node> getitems() {
        if (!(result instanceof Argument.Items tuple)) {
            return List.of();
        }
        List<Node> getitems = new ArrayList<>();
        Argument whole = new Argument.Value(name, Argument.Kind.TUPLE);
        for (int index = 0; index < tuple.items().size(); index++) {
            Argument element = tuple.items().get(index);
            Node getitem = new Node(
                    element instanceof Argument.Value value ? value.name() : "getitem_" + name + "_" + index,
                    Operator.GETITEM,
                    List.of(
                            new NamedArgument("a", whole, false),
                            new NamedArgument("b", new Argument.Int(index), false)),
                    element,
                    location);
            getitems.add(getitem);
            getitems.addAll(getitem.getitems());
        }
        return getitems;
    }

    /** The node as a line of Python. */
    @Override
    public String toString() {
        return PythonText.of(this);
    }
}
