package dev.opcompat.internal.pt2;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Argument.Kind;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Graph;
import dev.opcompat.internal.program.NamedArgument;
import dev.opcompat.internal.text.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the schema's {@code Argument} union. */
final class ArgumentParser {
    private final JsonCursor json;
    private final Unknowns unknowns;
    private final Parser graphs;
    private final LateAdditions lateAdditions = new LateAdditions();
    private final Map<String, String> strings = new HashMap<>();
    private final Map<String, Operator> operators = new HashMap<>();
    private final Map<String, Argument.Value> values = new HashMap<>();

    /** Reads the graph under the cursor. */
    interface Parser {
        Graph graph() throws IOException;
    }

    ArgumentParser(JsonCursor json, Unknowns unknowns, Parser graphs) {
        this.json = json;
        this.unknowns = unknowns;
        this.graphs = graphs;
    }

    Argument argument() throws IOException {
        String tag = json.beginUnion();
        lateAdditions.use(tag);
        Argument argument = payload(tag);
        json.endUnion();
        return argument;
    }

    List<Argument> arguments() throws IOException {
        json.beginArray();
        List<Argument> arguments = new ArrayList<>();
        while (json.nextElement()) {
            arguments.add(argument());
        }
        return arguments;
    }

    /** The text under the cursor, as the one copy that this program keeps of it. */
    String sharedText() throws IOException {
        String text = json.text();
        String earlier = strings.putIfAbsent(text, text);
        return earlier == null ? text : earlier;
    }

    DType dtype() throws IOException {
        DType dtype = Enums.dtype(json.integer(), unknowns);
        lateAdditions.use(dtype.toString());
        return dtype;
    }

    LateAdditions lateAdditions() {
        return lateAdditions;
    }

    Operator operator() throws IOException {
        String target = json.text();
        Operator operator = operators.get(target);
        if (operator == null) {
            operator = operatorNamed(target);
            operators.put(target, operator);
        }
        return operator;
    }

    /** Whatever is not under torch.ops is a Python callable, by module and name. */
    private Operator operatorNamed(String target) throws IOException {
        int dot = target.lastIndexOf('.');
        if (target.isEmpty() || dot == 0 || dot == target.length() - 1) {
            throw json.malformed(Problems.quote(target) + " is not an operator");
        }
        if (target.startsWith("torch.ops.") || target.startsWith("_operator.")) {
            try {
                return Operator.parse(target);
            } catch (OpcompatException e) {
                unknowns.add("the spelling of operator " + target);
            }
        }
        return new Operator(dot < 0 ? "builtins" : target.substring(0, dot), target.substring(dot + 1), "");
    }

    private Argument payload(String tag) throws IOException {
        return switch (tag) {
            case "as_tensor" -> reference(Kind.TENSOR);
            case "as_custom_obj" -> reference(Kind.OBJECT);
            case "as_sym_int" -> symbolic(Kind.SYM_INT);
            case "as_sym_float" -> symbolic(Kind.SYM_FLOAT);
            case "as_sym_bool" -> symbolic(Kind.SYM_BOOL);
            case "as_none" -> {
                json.skip();
                yield Argument.NONE;
            }
            case "as_int" -> new Argument.Int(json.integer());
            case "as_float" -> new Argument.Real(json.real());
            case "as_bool" -> new Argument.Bool(json.bool());
            case "as_string" -> new Argument.Text(sharedText());
            case "as_complex" -> complex();
            case "as_scalar_type" -> new Argument.ScalarType(dtype());
            case "as_memory_format" -> new Argument.MemoryFormat(Enums.memoryFormat(json.integer(), unknowns));
            case "as_layout" -> new Argument.Layout(Enums.layout(json.integer(), unknowns));
            case "as_device" -> device();
            case "as_operator" -> new Argument.Target(operator());
            case "as_graph" -> subgraph();
            case "as_optional_tensor" -> argument();
            case "as_string_to_argument" -> dictionary();
            case "as_tensors",
                    "as_optional_tensors",
                    "as_ints",
                    "as_floats",
                    "as_bools",
                    "as_strings",
                    "as_sym_ints",
                    "as_sym_floats",
                    "as_sym_bools" -> items(tag.substring(0, tag.length() - 1));
            case "as_nested_tensors" -> items("as_tensors");
            case "as_int_lists" -> items("as_ints");
            case "as_float_lists" -> items("as_floats");
            default -> {
                unknowns.add("argument kind " + tag);
                json.skip();
                yield new Argument.Unknown(tag);
            }
        };
    }

    private Argument items(String elementTag) throws IOException {
        json.beginArray();
        List<Argument> items = new ArrayList<>();
        while (json.nextElement()) {
            items.add(payload(elementTag));
        }
        return new Argument.Items(items);
    }

    /** Reads an object that names a value. */
    Argument.Value reference(Kind kind) throws IOException {
        json.beginObject();
        String name = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "name" -> name = json.text();
                case "class_fqn" -> json.skip();
                default -> unknowns.skipField(json, "argument");
            }
        }
        return value(json.required(name, "name"), kind);
    }

    private Argument symbolic(Kind kind) throws IOException {
        String tag = json.beginUnion();
        Argument argument = tag.equals("as_name") ? value(json.text(), kind) : payload(tag);
        json.endUnion();
        return argument;
    }

    private Argument.Value value(String name, Kind kind) {
        Argument.Value value = values.get(name);
        if (value == null || value.kind() != kind) {
            value = new Argument.Value(name, kind);
            values.put(name, value);
        }
        return value;
    }

    /** The copy of a value's name that arguments already hold, so that a large graph keeps each name once. */
    String valueName(String name) {
        Argument.Value value = values.get(name);
        return value == null ? name : value.name();
    }

    private Argument complex() throws IOException {
        json.beginObject();
        double real = 0;
        double imaginary = 0;
        while (json.nextField()) {
            switch (json.field()) {
                case "real" -> real = json.real();
                case "imag" -> imaginary = json.real();
                default -> unknowns.skipField(json, "complex");
            }
        }
        return new Argument.Complex(real, imaginary);
    }

    Argument.Device device() throws IOException {
        json.beginObject();
        String type = null;
        Long index = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "type" -> type = sharedText();
                case "index" -> index = json.optionalInteger();
                default -> unknowns.skipField(json, "device");
            }
        }
        return new Argument.Device(json.required(type, "type"), index);
    }

    private Argument subgraph() throws IOException {
        json.beginObject();
        String name = null;
        Graph graph = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "name" -> name = json.text();
                case "graph" -> graph = graphs.graph();
                default -> unknowns.skipField(json, "graph argument");
            }
        }
        return new Argument.Subgraph(json.required(name, "name"), json.required(graph, "graph"));
    }

    private Argument dictionary() throws IOException {
        json.beginObject();
        List<NamedArgument> entries = new ArrayList<>();
        while (json.nextField()) {
            entries.add(new NamedArgument(json.field(), argument(), true));
        }
        return new Argument.Dictionary(entries);
    }
}
