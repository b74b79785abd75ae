package dev.opcompat.internal.program;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A tensor's element type. It prints as PyTorch names it, without {@code torch.}. */
public enum DType {
    BOOL(1),
    UINT8(1),
    UINT16(2),
    UINT32(4),
    UINT64(8),
    INT8(1),
    INT16(2),
    INT32(4),
    INT64(8),
    FLOAT8_E4M3FN(1),
    FLOAT8_E4M3FNUZ(1),
    FLOAT8_E5M2(1),
    FLOAT8_E5M2FNUZ(1),
    FLOAT8_E8M0FNU(1),
    FLOAT16(2),
    BFLOAT16(2),
    FLOAT32(4),
    FLOAT64(8),
    COMPLEX32(4),
    COMPLEX64(8),
    COMPLEX128(16),
    /** From a schema newer than this release. Its size counts as zero. */
    UNKNOWN(0);

    private final int bytes;
    private final String torchName = name().toLowerCase(Locale.ROOT);

    DType(int bytes) {
        this.bytes = bytes;
    }

    /** The dtype that prints as the given name, such as {@code float32}. */
    public static Optional<DType> named(String torchName) {
        return Arrays.stream(values())
                .filter(dtype -> dtype.torchName.equals(torchName))
                .findFirst();
    }

    /** The size of one element. */
    public int bytes() {
        return bytes;
    }

    public boolean isFloatingPoint() {
        return torchName.contains("float");
    }

    @Override
    public String toString() {
        return torchName;
    }
}
