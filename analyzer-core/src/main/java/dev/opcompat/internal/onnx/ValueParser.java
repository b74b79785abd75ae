package dev.opcompat.internal.onnx;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.opcompat.internal.onnx.OnnxModel.Tensor;
import dev.opcompat.internal.onnx.OnnxModel.Value;
import dev.opcompat.report.Dimension;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses tensors and types. The numbers are those of the fields in ONNX's {@code onnx.proto}. */
final class ValueParser {
    private static final Set<String> EXTERNAL_KEYS = Set.of("location", "offset");
    private static final Dimension UNNAMED = new Dimension.Dynamic("?", null, null);

    private final Wire wire;

    ValueParser(Wire wire) {
        this.wire = wire;
    }

    Tensor tensor() throws IOException {
        String name = "";
        String dtype = ElementTypes.UNKNOWN;
        long elements = 1;
        long stringBytes = 0;
        boolean isExternal = false;
        Map<String, String> place = new HashMap<>();
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> elements = Math.multiplyExact(elements, wire.product());
                case 2 -> dtype = ElementTypes.name(wire.number());
                case 6 -> stringBytes += wire.skipBytes();
                case 8 -> name = wire.text();
                case 13 -> addEntry(place, EXTERNAL_KEYS);
                case 14 -> isExternal = wire.number() == 1;
                default -> {}
            }
        }
        long bytes = ElementTypes.bytes(dtype, elements) + stringBytes;
        OnnxModel.External external = isExternal
                ? new OnnxModel.External(place.getOrDefault("location", ""), Math.addExact(offset(place), bytes))
                : null;
        wire.leave(outer);
        return new Tensor(name, dtype.isEmpty() ? ElementTypes.UNKNOWN : dtype, elements, bytes, external);
    }

    Tensor sparseTensor() throws IOException {
        Tensor stored = null;
        int outer = wire.enter();
        while (wire.next()) {
            stored = wire.field() == 1 ? tensor() : stored;
        }
        if (stored == null) {
            throw new InvalidProtocolBufferException("A sparse tensor has no values");
        }
        wire.leave(outer);
        return stored;
    }

    Value value() throws IOException {
        String name = "";
        Value typed = new Value("", "", "", null);
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> name = wire.text();
                case 2 -> typed = type("");
                default -> {}
            }
        }
        wire.leave(outer);
        return new Value(name, typed.type(), typed.dtype(), typed.shape());
    }

    /** A type, as a value with this name. */
    Value type(String name) throws IOException {
        Value value = new Value(name, "", "", null);
        int outer = wire.enter();
        while (wire.next()) {
            value = switch (wire.field()) {
                case 1, 8 -> tensorType(name);
                case 4 -> container(name, "seq");
                case 5 -> map(name);
                case 9 -> container(name, "optional");
                default -> value;
            };
        }
        wire.leave(outer);
        return value;
    }

    /** Adds a key and its value, if the key is wanted. */
    void addEntry(Map<String, String> entries, Set<String> wanted) throws IOException {
        String key = "";
        int outer = wire.enter();
        while (wire.next()) {
            if (wire.field() == 1) {
                key = wire.text();
            } else if (wire.field() == 2 && wanted.contains(key)) {
                entries.put(key, wire.text());
            }
        }
        wire.leave(outer);
    }

    private Value tensorType(String name) throws IOException {
        String dtype = "";
        List<Dimension> shape = null;
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> dtype = ElementTypes.name(wire.number());
                case 2 -> shape = shape();
                default -> {}
            }
        }
        wire.leave(outer);
        return new Value(name, dtype, dtype, shape);
    }

    private Value container(String name, String kind) throws IOException {
        Value item = new Value(name, "", "", null);
        int outer = wire.enter();
        while (wire.next()) {
            item = wire.field() == 1 ? type(name) : item;
        }
        wire.leave(outer);
        return new Value(name, kind + "(" + item.type() + ")", item.dtype(), item.shape());
    }

    private Value map(String name) throws IOException {
        String keys = "";
        String items = "";
        int outer = wire.enter();
        while (wire.next()) {
            switch (wire.field()) {
                case 1 -> keys = ElementTypes.name(wire.number());
                case 2 -> items = type(name).type();
                default -> {}
            }
        }
        wire.leave(outer);
        String type = "map(" + keys + "," + items + ")";
        return new Value(name, type, type, List.of());
    }

    private List<Dimension> shape() throws IOException {
        List<Dimension> shape = new ArrayList<>();
        int outer = wire.enter();
        while (wire.next()) {
            if (wire.field() == 1) {
                shape.add(dimension());
            }
        }
        wire.leave(outer);
        return shape;
    }

    /** Some exporters write a dynamic size as -1. */
    private Dimension dimension() throws IOException {
        Dimension dimension = UNNAMED;
        int outer = wire.enter();
        while (wire.next()) {
            if (wire.field() == 1) {
                long size = wire.number();
                dimension = size < 0 ? UNNAMED : new Dimension.Static(size);
            } else if (wire.field() == 2) {
                String symbol = wire.text();
                dimension = symbol.isBlank() ? UNNAMED : new Dimension.Dynamic(symbol, null, null);
            }
        }
        wire.leave(outer);
        return dimension;
    }

    private static long offset(Map<String, String> place) throws InvalidProtocolBufferException {
        String offset = place.getOrDefault("offset", "0");
        if (!offset.matches("\\d{1,18}")) {
            throw new InvalidProtocolBufferException("An offset is no number");
        }
        return Long.parseLong(offset);
    }
}
