package dev.opcompat.internal.pt2;

import dev.opcompat.internal.program.DType;
import java.util.List;

/** The schema's numbered constants. A number from a newer schema is noted and read as unknown. */
final class Enums {
    private static final List<String> LAYOUTS =
            List.of("sparse_coo", "sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc", "_mkldnn", "strided");
    private static final List<String> MEMORY_FORMATS =
            List.of("contiguous_format", "channels_last", "channels_last_3d", "preserve_format");

    private Enums() {}

    static DType dtype(long code, Unknowns unknowns) {
        return switch (code == (int) code ? (int) code : 0) {
            case 1 -> DType.UINT8;
            case 2 -> DType.INT8;
            case 3 -> DType.INT16;
            case 4 -> DType.INT32;
            case 5 -> DType.INT64;
            case 6 -> DType.FLOAT16;
            case 7 -> DType.FLOAT32;
            case 8 -> DType.FLOAT64;
            case 9 -> DType.COMPLEX32;
            case 10 -> DType.COMPLEX64;
            case 11 -> DType.COMPLEX128;
            case 12 -> DType.BOOL;
            case 13 -> DType.BFLOAT16;
            case 28 -> DType.UINT16;
            case 29 -> DType.FLOAT8_E4M3FN;
            case 30 -> DType.FLOAT8_E5M2;
            case 31 -> DType.FLOAT8_E4M3FNUZ;
            case 32 -> DType.FLOAT8_E5M2FNUZ;
            case 33 -> DType.FLOAT8_E8M0FNU;
            case 34 -> DType.UINT32;
            case 35 -> DType.UINT64;
            default -> {
                unknowns.add("dtype " + code);
                yield DType.UNKNOWN;
            }
        };
    }

    static String layout(long code, Unknowns unknowns) {
        return name(LAYOUTS, code, "layout", unknowns);
    }

    static String memoryFormat(long code, Unknowns unknowns) {
        return name(MEMORY_FORMATS, code, "memory format", unknowns);
    }

    private static String name(List<String> names, long code, String what, Unknowns unknowns) {
        if (code >= 1 && code <= names.size()) {
            return names.get((int) code - 1);
        }
        unknowns.add(what + " " + code);
        return "unknown";
    }
}
