package dev.opcompat.internal.graph;

import java.util.List;
import java.util.Map;

/**
 * What a file needs of a runtime and of its surroundings, beyond its calls.
 *
 * @param versions of its format, as {@link #FORMAT}, and of each operator set that it imports
 * @param missingData each file of weights that cannot be read, and why
 */
public record FileNeeds(Map<String, Long> versions, List<String> missingData) {
    public static final String FORMAT = "ir";

    /** Of a program that is yet to be exported. */
    public static final FileNeeds NONE = new FileNeeds(Map.of(), List.of());
}
