package dev.opcompat.internal.onnx;

import dev.opcompat.internal.onnx.OnnxModel.Attribute;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Works out a node's output dtypes from its {@link Signature}. The first of an output's sources that the node has counts:
 *
 * <ul>
 *   <li>{@code X}: that input's dtype
 *   <li>{@code @to}: the dtype that this attribute names or has
 *   <li>{@code =int64}: this one
 *   <li>{@code ?name=int64}, {@code ?name:value=int64}: this one, if the node has that attribute, or if that attribute or
 *       input has that value or dtype
 *   <li>{@code body+1}: that of the body's output, so many places further on
 * </ul>
 *
 * @param inputs as in {@link TypedNode}
 */
record OutputTypes(Map<String, Object> inputs, Map<String, Attribute> attributes, List<String> ofBody) {
    private static final String BODY = "body+";

    /** Empty if it is not known. */
    String of(Signature signature, int position) {
        List<List<String>> outputs = signature.outputs();
        boolean isOpen = false;
        for (String source :
                outputs.isEmpty() ? List.<String>of() : outputs.get(Math.min(position, outputs.size() - 1))) {
            String dtype = from(source, position);
            // A default is for an input that is left out, and not for one whose dtype is not known.
            if (dtype != null && !dtype.isEmpty() && (!isOpen || inputs.containsKey(source))) {
                return dtype;
            }
            isOpen |= dtype != null;
        }
        return "";
    }

    /** Null if the node does not have the source. */
    private @Nullable String from(String source, int position) {
        int equals = source.indexOf('=');
        if (equals >= 0) {
            return equals == 0 || holds(source.substring(1, equals).split(":", 2))
                    ? source.substring(equals + 1)
                    : null;
        } else if (source.startsWith("@")) {
            return dtypeIn(attributes.get(source.substring(1)));
        } else if (source.startsWith(BODY)) {
            int at = position + Integer.parseInt(source.substring(BODY.length()));
            return at < ofBody.size() ? ofBody.get(at) : "";
        }
        Object given = inputs.get(source);
        return given instanceof List<?> items
                ? items.stream()
                        .map(String::valueOf)
                        .filter(each -> !each.isEmpty())
                        .findFirst()
                        .orElse("")
                : (String) given;
    }

    private boolean holds(String[] nameAndValue) {
        Attribute attribute = attributes.get(nameAndValue[0]);
        Object value = attribute instanceof OnnxModel.Literal literal ? literal.value() : inputs.get(nameAndValue[0]);
        return nameAndValue.length == 1 ? attribute != null : nameAndValue[1].equals(String.valueOf(value));
    }

    private static @Nullable String dtypeIn(@Nullable Attribute attribute) {
        if (attribute instanceof OnnxModel.Literal literal && literal.value() instanceof Long number) {
            return number == 0 ? null : ElementTypes.name(number);
        } else if (attribute instanceof OnnxModel.Tensor tensor) {
            return tensor.dtype();
        }
        return attribute instanceof OnnxModel.OfType type ? type.dtype() : null;
    }
}
