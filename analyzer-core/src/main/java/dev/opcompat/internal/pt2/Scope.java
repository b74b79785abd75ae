package dev.opcompat.internal.pt2;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The names of one graph: checks that values are defined before use, and names the calls that old files do not. */
final class Scope {
    private final JsonCursor json;
    private final Set<String> defined = new HashSet<>();
    private final Map<String, Integer> nextSuffix = new HashMap<>();

    /** An output of an unknown kind may define any name. */
    private boolean incomplete;

    Scope(JsonCursor json, List<Argument> inputs) {
        this.json = json;
        for (Argument input : inputs) {
            add(input);
        }
    }

    /** Gives the same calls, each with a name. */
    List<Node> define(List<Node> nodes) throws IOException {
        for (Node node : nodes) {
            for (Argument.Value input : node.inputs()) {
                require(input);
            }
            add(node.result());
        }
        List<Node> named = new ArrayList<>(nodes.size());
        for (Node node : nodes) {
            named.add(node.name().isEmpty() ? withFreshName(node) : node);
        }
        return named;
    }

    void requireDefined(List<Argument> outputs) throws IOException {
        List<Argument.Value> values = new ArrayList<>();
        new Argument.Items(outputs).collect(Argument.Value.class, values);
        for (Argument.Value value : values) {
            require(value);
        }
    }

    private void add(Argument argument) {
        if (argument instanceof Argument.Value value) {
            defined.add(value.name());
        } else if (argument instanceof Argument.Items list) {
            list.items().forEach(this::add);
        } else if (argument instanceof Argument.Unknown) {
            incomplete = true;
        }
    }

    private void require(Argument.Value value) throws IOException {
        if (!incomplete && !defined.contains(value.name())) {
            throw json.malformed("the graph uses '" + value.name() + "', which nothing before it defines");
        }
    }

    /** Follows torch.fx: {@code topk_default}, {@code topk_default_1}. */
    private Node withFreshName(Node node) {
        Operator operator = node.operator();
        String base = operator.overload().isEmpty()
                ? operator.name()
                : operator.name() + "_" + operator.overload().toLowerCase(Locale.ROOT);
        String name = base;
        while (defined.contains(name)) {
            name = base + "_" + nextSuffix.merge(base, 1, Integer::sum);
        }
        defined.add(name);
        return new Node(name, operator, node.arguments(), node.result(), node.location());
    }
}
