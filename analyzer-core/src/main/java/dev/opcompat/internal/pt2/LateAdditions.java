package dev.opcompat.internal.pt2;

import java.util.Map;

/** Notes which of the dtypes and argument kinds that came after PyTorch 2.9 a program uses: older releases refuse them. */
final class LateAdditions {
    /** The minor version of the first PyTorch 2 whose export schema has each. */
    private static final Map<String, Integer> SINCE = Map.of(
            "as_int_lists", 10,
            "as_string_to_argument", 10,
            "as_nested_tensors", 11,
            "as_float_lists", 12,
            "float8_e8m0fnu", 12,
            "uint32", 12,
            "uint64", 12);

    private int oldestRelease;

    /** Takes any dtype's name or argument's tag. */
    void use(String name) {
        oldestRelease = Math.max(oldestRelease, SINCE.getOrDefault(name, 0));
    }

    /** The minor version of the oldest PyTorch 2 that has them all; 0 if none was used. */
    int oldestRelease() {
        return oldestRelease;
    }
}
