package dev.opcompat.internal.pte;

import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.PythonText;
import dev.opcompat.internal.pte.Value.Storage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the values of one method. */
final class ValueParser {
    // Members of the union KernelTypes.
    private static final int NULL = 1;
    private static final int INT = 2;
    private static final int BOOL = 3;
    private static final int DOUBLE = 4;
    private static final int TENSOR = 5;
    private static final int STRING = 6;
    private static final int INT_LIST = 7;
    private static final int DOUBLE_LIST = 8;
    private static final int BOOL_LIST = 9;
    private static final int TENSOR_LIST = 10;
    private static final int OPTIONAL_TENSOR_LIST = 11;

    // Fields of Tensor.
    private static final int SCALAR_TYPE = 0;
    private static final int SIZES = 2;
    private static final int DIM_ORDER = 3;
    private static final int DATA_INDEX = 5;
    private static final int ALLOCATION = 6;
    private static final int DYNAMISM = 8;
    private static final int EXTRA = 9;

    private final Segments segments;
    private final List<Long> arenas;

    /** By where their data are: equal constants share them, and so does a view of one. */
    private final Map<String, Value.Tensor> stored = new LinkedHashMap<>();

    ValueParser(Segments segments, List<Long> arenas) {
        this.segments = segments;
        this.arenas = arenas;
    }

    List<Value.Tensor> stored() {
        return List.copyOf(stored.values());
    }

    Value value(Table entry) {
        int kind = (int) entry.unsigned(0, 1);
        Table value = entry.required(1, "a value");
        return switch (kind) {
            case NULL -> new Value.Literal("None");
            case INT -> new Value.Literal(Long.toString(value.signed(0, Long.BYTES)));
            case BOOL -> new Value.Literal(truth(value.signed(0, 1)));
            case DOUBLE -> new Value.Literal(real(value.signed(0, Long.BYTES)));
            case TENSOR -> tensor(value);
            case STRING -> new Value.Literal(PythonText.quoted(value.text(0)));
            case INT_LIST -> new Value.Items(value.numbers(0, Long.BYTES));
            case DOUBLE_LIST, BOOL_LIST -> literals(value, kind == BOOL_LIST);
            case TENSOR_LIST, OPTIONAL_TENSOR_LIST -> new Value.Items(value.numbers(0, Integer.BYTES));
            default -> throw PteReader.unknown("a value of kind " + kind);
        };
    }

    private static Value literals(Table list, boolean areTruths) {
        List<String> texts = new ArrayList<>();
        for (long item : list.numbers(0, areTruths ? 1 : Long.BYTES)) {
            texts.add(areTruths ? truth(item) : real(item));
        }
        return new Value.Literal(texts.toString());
    }

    private static String truth(long stored) {
        return stored == 0 ? "False" : "True";
    }

    private static String real(long bits) {
        return PythonText.of(new Argument.Real(Double.longBitsToDouble(bits)));
    }

    private Value.Tensor tensor(Table table) {
        Table extra = table.table(EXTRA);
        Table allocation = table.table(ALLOCATION);
        long data = table.unsigned(DATA_INDEX, Integer.BYTES);
        Storage storage = data == 0 ? Storage.NONE : allocation == null ? Storage.CONSTANT : Storage.MUTABLE;
        if (extra != null && extra.signed(2, 1) != 0) {
            storage = Storage.EXTERNAL;
        }
        Value.Tensor tensor = new Value.Tensor(
                ScalarType.of((int) table.signed(SCALAR_TYPE, 1)),
                sizes(table),
                perDimension(table, DIM_ORDER, 1),
                table.signed(DYNAMISM, 1) != 0,
                storage,
                extra == null ? "" : extra.text(1));
        if (allocation != null) {
            Table.pick(arenas, allocation.unsigned(0, Integer.BYTES), "memory arena");
        }
        long segment = extra == null ? 0 : extra.unsigned(0, Long.BYTES);
        long room = switch (storage) {
            case CONSTANT -> segments.roomOfConstant(data);
            case MUTABLE -> segments.roomOfMutable(segment, data);
            case NONE, EXTERNAL -> Long.MAX_VALUE;
        };
        if (tensor.bytes() > room) {
            throw Bytes.damaged("a tensor of " + tensor.bytes() + " bytes has only " + room + " bytes of data");
        }
        if (storage != Storage.NONE) {
            stored.putIfAbsent(
                    storage + " " + (storage == Storage.EXTERNAL ? tensor.name() : segment + " " + data), tensor);
        }
        return tensor;
    }

    private static List<Long> sizes(Table tensor) {
        List<Long> sizes = perDimension(tensor, SIZES, Integer.BYTES);
        for (long size : sizes) {
            if (size < 0) {
                throw Bytes.damaged("a tensor has the size " + size);
            }
        }
        return sizes;
    }

    private static List<Long> perDimension(Table tensor, int field, int width) {
        List<Long> numbers = tensor.numbers(field, width);
        Limits.require(numbers.size(), Limits.PTE_DIMENSIONS, "dimensions of a tensor");
        return numbers;
    }
}
