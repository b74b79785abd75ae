package dev.opcompat.internal.pte;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the weights that a delegate's compiled form names by key. The runtime looks each key up in the {@code .pte}, and
 * then in a {@code .ptd}. Only XNNPACK's form is known here: a header, and then a FlatBuffer whose root is an XNNGraph.
 */
final class NamedWeights {
    private static final byte[] MAGIC = "XH00".getBytes(StandardCharsets.US_ASCII);
    private static final int MAGIC_AT = 4;
    private static final int GRAPH_OFFSET_AT = 10;
    private static final int HEADER_BYTES = 30;

    // A field of XNNGraph, and two of ConstantDataOffset.
    private static final int CONSTANT_DATA = 8;
    private static final int SIZE = 1;
    private static final int KEY = 2;

    private NamedWeights() {}

    /** The size of each, by key. */
    static Map<String, Long> in(Bytes file, Span compiled) {
        if (compiled.length() < HEADER_BYTES
                || !Arrays.equals(file.copy(compiled.start() + MAGIC_AT, MAGIC.length), MAGIC)) {
            return Map.of();
        }
        long graphAt = file.unsigned(compiled.start() + GRAPH_OFFSET_AT, Integer.BYTES);
        if (graphAt >= compiled.length()) {
            throw Bytes.damaged("a delegate's graph starts outside its data");
        }
        Map<String, Long> sizes = new HashMap<>();
        for (Table constant : new Table(file, compiled.start() + graphAt).tables(CONSTANT_DATA)) {
            String key = constant.text(KEY);
            if (!key.isEmpty()) {
                sizes.put(key, constant.unsigned(SIZE, Long.BYTES));
            }
        }
        return sizes;
    }
}
