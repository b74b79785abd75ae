package dev.opcompat.internal.onnx;

import java.util.List;

/** ONNX's element types by their numbers, named as PyTorch names those that it has. */
final class ElementTypes {
    private static final List<String> NAMES =
            List.of((" float32 uint8 int8 uint16 int16 int32 int64 string bool float16"
                            + " float64 uint32 uint64 complex64 complex128 bfloat16 float8_e4m3fn float8_e4m3fnuz float8_e5m2"
                            + " float8_e5m2fnuz uint4 int4 float4_e2m1 float8_e8m0 uint2 int2 float6_e2m3 float6_e3m2")
                    .split(" ", -1));

    /** Of a newer ONNX than this release knows. */
    static final String UNKNOWN = "unknown";

    private ElementTypes() {}

    /** Empty for 0, which is how a file leaves it open. */
    static String name(long number) {
        return number >= 0 && number < NAMES.size() ? NAMES.get((int) number) : UNKNOWN;
    }

    /** Small types are packed. Strings and unknown types have no fixed size, and count as 0. */
    static long bytes(String dtype, long elements) {
        int bits = dtype.equals("bool") ? Byte.SIZE : 0;
        for (int at = 0; at < dtype.length() && dtype.charAt(at) != '_'; at++) {
            bits = Character.isDigit(dtype.charAt(at)) ? bits * 10 + dtype.charAt(at) - '0' : bits;
        }
        return Math.addExact(Math.multiplyExact(elements, bits), Byte.SIZE - 1) / Byte.SIZE;
    }
}
