package dev.opcompat.internal.pt2;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.internal.text.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The names of one graph: checks that values are defined before use and that tensors are described, and names the calls
 * that old files do not.
 */
final class Scope {
    private final JsonCursor json;
    private final Map<String, ValueType> types;
    private final Set<String> defined = new HashSet<>();
    private final Map<String, Integer> nextSuffix = new HashMap<>();

    /** An output of an unknown kind may define any name. */
    private boolean incomplete;

    Scope(JsonCursor json, List<Argument> inputs, Map<String, ValueType> types) throws IOException {
        this.json = json;
        this.types = types;
        for (Argument input : inputs) {
            add(input);
        }
    }

    /** Gives the same calls, each with a name. */
    List<Node> define(List<Node> nodes) throws IOException {
        for (Node node : nodes) {
            for (Argument.Value input : node.inputs()) {
                require(input, "the graph");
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
        requireAll(new Argument.Items(outputs), "the graph");
    }

    void requireDefined(Signature signature) throws IOException {
        for (Signature.Input input : signature.inputs()) {
            requireAll(input.argument(), "the signature");
        }
        for (Signature.Output output : signature.outputs()) {
            requireAll(output.argument(), "the signature");
        }
    }

    private void requireAll(Argument argument, String user) throws IOException {
        List<Argument.Value> values = new ArrayList<>();
        argument.collect(Argument.Value.class, values);
        for (Argument.Value value : values) {
            require(value, user);
        }
    }

    private void add(Argument argument) throws IOException {
        if (argument instanceof Argument.Value value) {
            // No condition on a dtype or shape would hold for such a tensor, so any backend would seem to take it.
            if (value.kind() == Argument.Kind.TENSOR && !(types.get(value.name()) instanceof ValueType.Tensor)) {
                throw json.malformed("the tensor " + Problems.quote(value.name()) + " has no dtype and shape");
            }
            defined.add(value.name());
        } else if (argument instanceof Argument.Items list) {
            for (Argument item : list.items()) {
                add(item);
            }
        } else if (argument instanceof Argument.Unknown) {
            incomplete = true;
        }
    }

    private void require(Argument.Value value, String user) throws IOException {
        if (!incomplete && !defined.contains(value.name())) {
            throw json.malformed(user + " uses " + Problems.quote(value.name()) + ", which nothing before it defines");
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
