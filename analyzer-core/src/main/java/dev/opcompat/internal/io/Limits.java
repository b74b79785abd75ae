package dev.opcompat.internal.io;

import dev.opcompat.OpcompatException;
import java.util.Locale;

/** How large input may be. The manual's page on file formats lists these, beside the depths that each parser keeps. */
public final class Limits {
    public static final int ARCHIVE_ENTRIES = 250_000;
    public static final int PROGRAMS_IN_AN_ARCHIVE = 1_000;

    /** Inflated, for all graphs and lists of weights in an archive together. */
    public static final int GRAPH_MEBIBYTES = 1024;

    /** A nested graph takes seven levels. */
    public static final int JSON_DEPTH = 500;

    /** Any one name, stack trace or other string in a program. */
    public static final int STRING_LENGTH = 4_000_000;

    public static final int EXPRESSION_LENGTH = 100_000;
    public static final int PTE_LIST_LENGTH = 5_000_000;

    public static final int PTE_DIMENSIONS = 255;

    /** Of messages in an {@code .onnx}, where a nested graph takes three. The runtimes' own parser stops there too. */
    public static final int ONNX_DEPTH = 100;

    public static final int ONNX_NODES = 1_000_000;
    public static final int TEXT_MEBIBYTES = 32;
    public static final int YAML_LINES = 500_000;

    /** Inflated, for all snapshots in a zip together. */
    public static final int SNAPSHOT_MEBIBYTES = 64;

    /** Small, since some Markdown takes time that grows with the square of its length. */
    public static final int NOTES_KIBIBYTES = 64;

    private Limits() {}

    /**
     * Refuses an amount beyond its limit; the caller adds the file's name.
     *
     * @param what what is counted, as in {@code entries in an archive}
     */
    public static void require(long amount, long limit, String what) {
        if (amount > limit) {
            throw exceeded(limit, what);
        }
    }

    public static OpcompatException exceeded(long limit, String what) {
        return new OpcompatException(String.format(
                Locale.ROOT,
                "it is over the limit of %,d %s. If the file is not damaged, split what it holds.",
                limit,
                what));
    }
}
