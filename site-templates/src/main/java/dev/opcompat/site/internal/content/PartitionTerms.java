package dev.opcompat.site.internal.content;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * A backend's own words for a partition, from {@code partition-terms.json}. One that is not listed there gets opcompat's.
 *
 * @param part what it calls the calls that it compiles together
 * @param settings its name for each option of {@code dry-run} that it has a setting for
 */
public record PartitionTerms(String part, Map<String, String> settings) {
    static final String MIN_BLOCK_SIZE = "--min-block-size";

    private static final PartitionTerms OURS = new PartitionTerms("engine", Map.of());
    private static final Map<String, PartitionTerms> BY_BACKEND = read();

    private static Map<String, PartitionTerms> read() {
        try (InputStream json = PartitionTerms.class.getResourceAsStream("partition-terms.json")) {
            return new JsonMapper().readValue(json, new TypeReference<>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The id may have a version and a variant. */
    public static PartitionTerms of(String backendId) {
        return BY_BACKEND.getOrDefault(backendId.split("[@+]", 2)[0], OURS);
    }

    public String parts() {
        return part + "s";
    }

    /** At the start of a heading. */
    String capitalized() {
        return Character.toUpperCase(part.charAt(0)) + part.substring(1);
    }

    String withArticle() {
        return ("aeiou".indexOf(part.charAt(0)) >= 0 ? "an " : "a ") + part;
    }

    boolean has(String option) {
        return settings.containsKey(option);
    }

    /** The backend's name for a setting, or else our option. */
    String nameOf(String option) {
        return settings.getOrDefault(option, option);
    }
}
