package dev.opcompat.report;

import org.jspecify.annotations.Nullable;

/**
 * What wrote a file.
 *
 * @param format the file format, such as {@code pt2}
 * @param schemaVersion the version of that format, such as {@code 8.20}
 * @param torchVersion the PyTorch that saved it; null if the file does not tell
 * @param loadableBy a sentence on which versions can load it
 */
public record Provenance(
        String format, String schemaVersion, @Nullable String torchVersion, String loadableBy) {}
