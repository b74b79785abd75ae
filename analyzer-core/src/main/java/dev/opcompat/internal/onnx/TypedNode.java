package dev.opcompat.internal.onnx;

import dev.opcompat.internal.onnx.OnnxModel.Node;
import java.util.List;
import java.util.Map;

/**
 * A node as a runtime meets it. A dtype that is not known is empty.
 *
 * @param opset the model's version of its domain
 * @param inputs the dtype of each input that is given, by the schema's name; a list of them for a variadic one
 * @param settings its attributes that are a Long or a String
 * @param outputs dtypes
 * @param untyped whether it is the first to read a value whose dtype is not known
 * @param conflict how the dtype that the file states for an output differs from the one that the node gives; or empty
 */
public record TypedNode(
        Node node,
        long opset,
        Map<String, Object> inputs,
        Map<String, Object> settings,
        List<String> outputs,
        boolean untyped,
        String conflict) {}
