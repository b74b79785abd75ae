package dev.opcompat.internal.pte;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A dtype as ExecuTorch numbers it.
 *
 * @param name as PyTorch prints it
 * @param bytes 0 for a code that this release does not know
 */
public record ScalarType(int code, String name, int bytes) {
    public static ScalarType of(int code) {
        return switch (code) {
            case 0 -> new ScalarType(code, "uint8", 1);
            case 1 -> new ScalarType(code, "int8", 1);
            case 2 -> new ScalarType(code, "int16", 2);
            case 3 -> new ScalarType(code, "int32", 4);
            case 4 -> new ScalarType(code, "int64", 8);
            case 5 -> new ScalarType(code, "float16", 2);
            case 6 -> new ScalarType(code, "float32", 4);
            case 7 -> new ScalarType(code, "float64", 8);
            case 8 -> new ScalarType(code, "complex32", 4);
            case 9 -> new ScalarType(code, "complex64", 8);
            case 10 -> new ScalarType(code, "complex128", 16);
            case 11 -> new ScalarType(code, "bool", 1);
            case 12 -> new ScalarType(code, "qint8", 1);
            case 13 -> new ScalarType(code, "quint8", 1);
            case 14 -> new ScalarType(code, "qint32", 4);
            case 15 -> new ScalarType(code, "bfloat16", 2);
            case 16 -> new ScalarType(code, "quint4x2", 1);
            case 17 -> new ScalarType(code, "quint2x4", 1);
            case 22 -> new ScalarType(code, "bits16", 2);
            case 23 -> new ScalarType(code, "float8_e5m2", 1);
            case 24 -> new ScalarType(code, "float8_e4m3fn", 1);
            case 25 -> new ScalarType(code, "float8_e5m2fnuz", 1);
            case 26 -> new ScalarType(code, "float8_e4m3fnuz", 1);
            case 27 -> new ScalarType(code, "uint16", 2);
            case 28 -> new ScalarType(code, "uint32", 4);
            case 29 -> new ScalarType(code, "uint64", 8);
            default -> new ScalarType(code, "unknown", 0);
        };
    }

    public static List<ScalarType> known() {
        return IntStream.range(0, Long.SIZE)
                .mapToObj(ScalarType::of)
                .filter(ScalarType::isKnown)
                .toList();
    }

    public boolean isKnown() {
        return bytes > 0;
    }
}
