package dev.opcompat.internal.profile;

import dev.opcompat.internal.catalog.SchemaType;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a default in an operator's schema as a value of the condition language. */
final class SchemaDefaults {
    /** Schemas name these where a saved call has the value. */
    private static final Map<String, @Nullable Object> WORDS =
            Map.of("Mean", 1L, "long", "int64", "float", "float32", "contiguous_format", "contiguous_format");

    private SchemaDefaults() {}

    static @Nullable Object valueOf(String text, SchemaType type) {
        // Apart from those words and C escapes in strings, a default is a literal in both languages.
        Object value = text.contains("\\")
                ? text
                : Condition.parse(text).value(new Call(Map.of(), WORDS, List.of(), 0, false));
        // As in int[2] stride=1, one number stands for each item of a list.
        SchemaType present = type instanceof SchemaType.Maybe maybe ? maybe.element() : type;
        return value instanceof Long && present instanceof SchemaType.ListOf list
                ? Collections.nCopies(list.size().orElse(1), value)
                : value;
    }
}
