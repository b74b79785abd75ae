package dev.opcompat.internal.pt2;

import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.program.DType;
import dev.opcompat.internal.program.Range;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads tensor metadata and symbolic scalars, keeping one object for equal ones. */
final class TypeParser {

    private final JsonCursor json;
    private final Unknowns unknowns;
    private final ArgumentParser arguments;
    private final Map<String, Range> declaredRanges = new HashMap<>();
    private final Map<Object, Size> sizes = new HashMap<>();
    private final Map<List<Object>, ValueType.Tensor> tensors = new HashMap<>();

    TypeParser(JsonCursor json, Unknowns unknowns, ArgumentParser arguments) {
        this.json = json;
        this.unknowns = unknowns;
        this.arguments = arguments;
    }

    ValueType.Tensor tensor() throws IOException {
        json.beginObject();
        DType dtype = null;
        List<Size> shape = new ArrayList<>();
        String device = "cpu";
        String layout = "strided";
        boolean requiresGrad = false;
        ValueType.Order order = ValueType.Order.CONTIGUOUS;
        while (json.nextField()) {
            switch (json.field()) {
                case "dtype" -> dtype = arguments.dtype();
                case "sizes" -> readShape(shape);
                case "device" -> device = arguments.device().type();
                case "layout" -> layout = Enums.layout(json.integer(), unknowns);
                case "requires_grad" -> requiresGrad = json.bool();
                case "strides" -> order = readOrder(shape);
                case "storage_offset" -> json.skip();
                default -> unknowns.skipField(json, "tensor");
            }
        }
        DType elementType = json.required(dtype, "dtype");
        List<Object> key = new ArrayList<>(List.of(elementType, device, layout, requiresGrad, order));
        for (Size size : shape) {
            key.add(size instanceof Size.Static fixed ? (Object) fixed.value() : size);
        }
        ValueType.Tensor tensor = tensors.get(key);
        if (tensor == null) {
            tensor = new ValueType.Tensor(elementType, shape, device, layout, requiresGrad, order);
            tensors.put(key, tensor);
        }
        return tensor;
    }

    private ValueType.Order readOrder(List<Size> shape) throws IOException {
        long[] strides = new long[shape.size()];
        Arrays.fill(strides, Orders.SYMBOLIC);
        json.beginArray();
        for (int dim = 0; json.nextElement(); dim++) {
            if (json.beginUnion().equals("as_int") && dim < strides.length) {
                strides[dim] = json.integer();
            } else {
                json.skip();
            }
            json.endUnion();
        }
        return Orders.of(shape, strides);
    }

    private void readShape(List<Size> shape) throws IOException {
        json.beginArray();
        while (json.nextElement()) {
            Size size = size();
            if (size instanceof Size.Static fixed && (fixed.value() < 0 || fixed.value() == Long.MAX_VALUE)) {
                throw json.malformed("a tensor has the size " + (fixed.value() < 0 ? size : "2^63 - 1 or more"));
            }
            shape.add(size);
        }
    }

    /** Reads a SymInt, SymFloat or SymBool. */
    Size size() throws IOException {
        String tag = json.beginUnion();
        Size size = switch (tag) {
            case "as_int", "as_bool" -> fixed(json.integer());
            case "as_float" -> symbolic(Double.toString(json.real()), null);
            case "as_expr" -> expression();
            default -> {
                unknowns.skipField(json, "size");
                yield symbolic("?", null);
            }
        };
        json.endUnion();
        return size;
    }

    private Size expression() throws IOException {
        json.beginObject();
        String source = null;
        Long hint = null;
        while (json.nextField()) {
            switch (json.field()) {
                case "expr_str" -> source = json.text();
                case "hint" -> hint = hint();
                default -> unknowns.skipField(json, "expression");
            }
        }
        String expression = json.required(source, "expr_str");
        Limits.require(expression.length(), Limits.EXPRESSION_LENGTH, "characters in a symbolic size");
        return symbolic(expression, hint);
    }

    private @Nullable Long hint() throws IOException {
        if (json.isNull()) {
            return null;
        }
        Long hint = json.beginUnion().equals("as_int") ? json.optionalInteger() : null;
        json.skip();
        json.endUnion();
        return hint;
    }

    private Size fixed(long value) {
        return sizes.computeIfAbsent(value, key -> new Size.Static(value));
    }

    /** A symbol that export pinned to one value is saved as an expression, but loads as a plain number. */
    private Size symbolic(String source, @Nullable Long hint) {
        return sizes.computeIfAbsent(source, key -> {
            Size.Symbolic size = new Size.Symbolic(source, hint, declaredRanges);
            boolean isNumber = !source.contains("Symbol") && size.toString().matches("-?\\d{1,18}");
            return isNumber ? new Size.Static(Long.parseLong(size.toString())) : size;
        });
    }

    /** Reads {@code range_constraints}, which completes the symbolic sizes read before it. */
    void readRanges() throws IOException {
        json.beginObject();
        while (json.nextField()) {
            String expression = json.field();
            Long min = null;
            Long max = null;
            json.beginObject();
            while (json.nextField()) {
                switch (json.field()) {
                    case "min_val" -> min = json.bound();
                    case "max_val" -> max = json.bound();
                    default -> unknowns.skipField(json, "range");
                }
            }
            declaredRanges.put(expression, new Range(min, max));
        }
    }
}
