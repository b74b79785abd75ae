package dev.opcompat.internal.pt2;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Argument.Kind;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.NamedArgument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.internal.program.ValueType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a graph and the graphs nested in it. */
final class GraphParser {
    private static final int KEYWORD_ARGUMENT = 2;

    private final JsonCursor json;
    private final Unknowns unknowns;
    private final ArgumentParser arguments;
    private final TypeParser types;

    /** A graph with the names that it defines. */
    record Scoped(Graph graph, Scope scope) {}

    GraphParser(JsonCursor json, Unknowns unknowns) {
        this.json = json;
        this.unknowns = unknowns;
        this.arguments = new ArgumentParser(json, unknowns, () -> graph().graph());
        this.types = new TypeParser(json, unknowns, arguments);
    }

    ArgumentParser arguments() {
        return arguments;
    }

    TypeParser types() {
        return types;
    }

    Scoped graph() throws IOException {
        json.beginObject();
        List<Argument> inputs = null;
        List<Argument> outputs = null;
        List<Node> nodes = null;
        Map<String, ValueType> valueTypes = new HashMap<>();
        while (json.nextField()) {
            switch (json.field()) {
                case "inputs" -> inputs = arguments.arguments();
                case "outputs" -> outputs = arguments.arguments();
                case "nodes" -> nodes = json.list(cursor -> node());
                case "tensor_values" -> readTypes(Kind.TENSOR, valueTypes);
                case "sym_int_values" -> readTypes(Kind.SYM_INT, valueTypes);
                case "sym_float_values" -> readTypes(Kind.SYM_FLOAT, valueTypes);
                case "sym_bool_values" -> readTypes(Kind.SYM_BOOL, valueTypes);
                case "is_single_tensor_return", "custom_obj_values" -> json.skip();
                default -> unknowns.skipField(json, "graph");
            }
        }
        inputs = json.required(inputs, "inputs");
        outputs = json.required(outputs, "outputs");
        Scope scope = new Scope(json, inputs, valueTypes);
        List<Node> named = scope.define(json.required(nodes, "nodes"));
        scope.requireDefined(outputs);
        return new Scoped(new Graph(inputs, named, outputs, valueTypes), scope);
    }

    private void readTypes(Kind kind, Map<String, ValueType> into) throws IOException {
        json.beginObject();
        while (json.nextField()) {
            String name = arguments.valueName(json.field());
            into.put(name, kind == Kind.TENSOR ? types.tensor() : new ValueType.Scalar(kind, types.size()));
        }
    }

    /** Its name is empty if neither the file nor a single output gives one. */
    private Node node() throws IOException {
        json.beginObject();
        String name = "";
        Operator operator = null;
        List<NamedArgument> inputs = List.of();
        List<Argument> outputs = List.of();
        Location location = Location.UNKNOWN;
        boolean returnsTuple = false;
        while (json.nextField()) {
            switch (json.field()) {
                case "name" -> name = json.isNull() ? "" : arguments.valueName(json.text());
                case "target" -> operator = arguments.operator();
                case "inputs" -> inputs = json.list(cursor -> namedArgument());
                case "outputs" -> outputs = arguments.arguments();
                case "metadata" -> location = location();
                case "is_hop_single_tensor_return" -> returnsTuple = !json.isNull() && !json.bool();
                default -> unknowns.skipField(json, "node");
            }
        }
        Operator target = json.required(operator, "target");
        Argument result = result(outputs, returnsTuple && target.isHigherOrder());
        if (name.isEmpty() && result instanceof Argument.Value value) {
            name = value.name();
        }
        return new Node(name, target, inputs, result, location);
    }

    private static Argument result(List<Argument> outputs, boolean returnsTuple) {
        if (outputs.isEmpty()) {
            return Argument.NONE;
        }
        boolean single = outputs.size() == 1 && !(returnsTuple && outputs.get(0) instanceof Argument.Value);
        return single ? outputs.get(0) : new Argument.Items(outputs);
    }

    private NamedArgument namedArgument() throws IOException {
        json.beginObject();
        String name = "";
        Argument value = null;
        boolean keyword = false;
        while (json.nextField()) {
            switch (json.field()) {
                case "name" -> name = arguments.sharedText();
                case "arg" -> value = arguments.argument();
                case "kind" -> keyword = !json.isNull() && json.integer() == KEYWORD_ARGUMENT;
                default -> unknowns.skipField(json, "argument");
            }
        }
        return new NamedArgument(name, json.required(value, "arg"), keyword);
    }

    /** Metadata is an open dictionary, so other keys are not worth a note. */
    private Location location() throws IOException {
        json.beginObject();
        String modules = "";
        String trace = "";
        while (json.nextField()) {
            switch (json.isNull() ? "" : json.field()) {
                case "nn_module_stack" -> modules = arguments.sharedText();
                case "stack_trace" -> trace = arguments.sharedText();
                default -> json.skip();
            }
        }
        return new Location(modules, trace);
    }
}
