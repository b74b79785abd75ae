package dev.opcompat.internal.profile;

import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a default in an operator's schema as a value of the condition language. */
final class SchemaDefaults {
    /** Schemas name these where a saved call has the value. */
    private static final Map<String, @Nullable Object> WORDS =
            Map.of("Mean", 1L, "long", "int64", "float", "float32", "contiguous_format", "contiguous_format");

    private SchemaDefaults() {}

    static @Nullable Object valueOf(String text) {
        // Apart from those words and C escapes in strings, a default is a literal in both languages.
        return text.contains("\\") ? text : Condition.parse(text).value(new Call(Map.of(), WORDS, List.of(), 0, false));
    }
}
