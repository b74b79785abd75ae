package dev.opcompat.internal.pt2;

import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.internal.program.Signature.Input;
import dev.opcompat.internal.program.Signature.InputRole;
import dev.opcompat.internal.program.Signature.Output;
import dev.opcompat.internal.program.Signature.OutputRole;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers a {@link Signature} from the three fields of the graph module that hold its parts. */
final class SignatureParser {
    private final JsonCursor json;
    private final Unknowns unknowns;
    private final ArgumentParser arguments;
    private final Map<String, List<String>> namedTuples = new HashMap<>();
    private @Nullable List<Input> inputs;
    private @Nullable List<Output> outputs;
    private RootCall root = new RootCall("", "", List.of());

    private record RootCall(String inputTree, String outputTree, List<String> argumentNames) {}

    private record Spec(Argument argument, String target) {}

    SignatureParser(JsonCursor json, Unknowns unknowns, ArgumentParser arguments) {
        this.json = json;
        this.unknowns = unknowns;
        this.arguments = arguments;
    }

    Signature signature(Map<String, Signature.Stored> storage) throws IOException {
        StructureParser structures = new StructureParser(namedTuples);
        return new Signature(
                json.required(inputs, "input_specs"),
                json.required(outputs, "output_specs"),
                structures.parse(root.inputTree()),
                structures.parse(root.outputTree()),
                root.argumentNames(),
                storage);
    }

    void readSpecs() throws IOException {
        json.beginObject();
        while (json.nextField()) {
            switch (json.field()) {
                case "input_specs" -> inputs = json.list(cursor -> input());
                case "output_specs" -> outputs = json.list(cursor -> output());
                default -> unknowns.skipField(json, "signature");
            }
        }
    }

    private Input input() throws IOException {
        String tag = json.beginUnion();
        InputRole role = switch (tag) {
            case "user_input", "constant_input" -> InputRole.USER;
            case "parameter" -> InputRole.PARAMETER;
            case "buffer" -> InputRole.BUFFER;
            case "tensor_constant" -> InputRole.CONSTANT;
            case "custom_obj" -> InputRole.OBJECT;
            case "token" -> InputRole.TOKEN;
            default -> InputRole.UNKNOWN;
        };
        Spec spec = role == InputRole.UNKNOWN ? unknownSpec(tag) : spec(tag);
        json.endUnion();
        String name = spec.argument() instanceof Argument.Value value ? value.name() : spec.target();
        return new Input(role, name, spec.argument(), spec.target().isEmpty() ? name : spec.target());
    }

    private Output output() throws IOException {
        String tag = json.beginUnion();
        OutputRole role = switch (tag) {
            case "user_output" -> OutputRole.USER;
            case "loss_output" -> OutputRole.LOSS;
            case "gradient_to_parameter", "gradient_to_user_input" -> OutputRole.GRADIENT;
            case "buffer_mutation" -> OutputRole.BUFFER_MUTATION;
            case "parameter_mutation" -> OutputRole.PARAMETER_MUTATION;
            case "user_input_mutation" -> OutputRole.INPUT_MUTATION;
            case "token" -> OutputRole.TOKEN;
            default -> OutputRole.UNKNOWN;
        };
        Spec spec = role == OutputRole.UNKNOWN ? unknownSpec(tag) : spec(tag);
        json.endUnion();
        return new Output(role, spec.argument(), spec.target());
    }

    private Spec unknownSpec(String tag) throws IOException {
        unknowns.add("input or output kind " + tag);
        json.skip();
        return new Spec(new Argument.Unknown(tag), "");
    }

    private Spec spec(String tag) throws IOException {
        json.beginObject();
        Argument argument = null;
        String target = "";
        while (json.nextField()) {
            switch (json.field()) {
                case "arg", "value" -> argument = specArgument(tag);
                case "name",
                        "parameter_name",
                        "buffer_name",
                        "tensor_constant_name",
                        "custom_obj_name",
                        "user_input_name" -> target = json.text();
                case "persistent" -> json.skip();
                default -> unknowns.skipField(json, tag);
            }
        }
        return new Spec(json.required(argument, "arg"), target);
    }

    private Argument specArgument(String tag) throws IOException {
        return switch (tag) {
            case "user_input", "user_output", "constant_input" -> arguments.argument();
            case "custom_obj" -> arguments.reference(Argument.Kind.OBJECT);
            default -> arguments.reference(Argument.Kind.TENSOR);
        };
    }

    /** Keeps the root module's entry, which says how the user's values nest. */
    void readModuleCalls() throws IOException {
        json.beginArray();
        while (json.nextElement()) {
            json.beginObject();
            boolean isRoot = false;
            RootCall call = null;
            while (json.nextField()) {
                switch (json.field()) {
                    case "fqn" -> isRoot = json.text().isEmpty();
                    case "signature" -> call = json.isNull() ? null : call();
                    default -> unknowns.skipField(json, "module call");
                }
            }
            if (isRoot && call != null) {
                root = call;
            }
        }
    }

    private RootCall call() throws IOException {
        json.beginObject();
        String inputTree = "";
        String outputTree = "";
        List<String> names = List.of();
        while (json.nextField()) {
            switch (json.field()) {
                case "in_spec" -> inputTree = json.text();
                case "out_spec" -> outputTree = json.text();
                case "forward_arg_names" -> names = json.isNull() ? List.of() : json.list(JsonCursor::text);
                case "inputs", "outputs" -> json.skip();
                default -> unknowns.skipField(json, "module call");
            }
        }
        return new RootCall(inputTree, outputTree, names);
    }

    void readNamedTuples() throws IOException {
        json.beginObject();
        while (json.nextField()) {
            String type = json.field();
            json.beginObject();
            while (json.nextField()) {
                if (json.field().equals("field_names")) {
                    namedTuples.put(type, json.list(JsonCursor::text));
                } else {
                    unknowns.skipField(json, "named tuple");
                }
            }
        }
    }
}
