package dev.opcompat.internal.yaml;

import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An immutable YAML value that knows where it was written. Aliases and merge keys are already resolved. */
public sealed interface YamlNode {
    Location location();

    /** This value in a message: {@code a list}, {@code the number 42}. */
    String describe();

    /** Whether nothing, {@code ~} or {@code null} was written. */
    default boolean isNull() {
        return this instanceof Scalar scalar && scalar.kind() == Kind.NULL;
    }

    /** What YAML 1.1 makes of a scalar. Quoted scalars are always text. */
    enum Kind {
        TEXT,
        BOOLEAN,
        NUMBER,
        NULL
    }

    /** One value. The text is as written, so version {@code 2.10} stays {@code "2.10"} although it is a number. */
    record Scalar(Location location, String text, Kind kind) implements YamlNode {
        /** Whether this is {@code true}, {@code yes} or {@code on}. */
        public boolean isTrue() {
            return kind == Kind.BOOLEAN && PlainScalars.isTrue(text);
        }

        @Override
        public String describe() {
            return switch (kind) {
                case TEXT -> "the text " + Problems.quote(text);
                case BOOLEAN -> "the boolean " + text;
                case NUMBER -> "the number " + text;
                case NULL -> "empty";
            };
        }
    }

    /** A list. */
    record Sequence(Location location, List<YamlNode> items) implements YamlNode {
        public Sequence {
            items = List.copyOf(items);
        }

        @Override
        public String describe() {
            return "a list";
        }
    }

    /** A key with its value. */
    record Entry(Scalar key, YamlNode value) {}

    /** Keys and values, in the file's order. */
    record Mapping(Location location, Map<String, Entry> byKey) implements YamlNode {
        public Mapping {
            byKey = Collections.unmodifiableMap(new LinkedHashMap<>(byKey));
        }

        public Set<String> keys() {
            return byKey.keySet();
        }

        public Collection<Entry> entries() {
            return byKey.values();
        }

        public Optional<YamlNode> get(String key) {
            Entry entry = byKey.get(key);
            return entry == null ? Optional.empty() : Optional.of(entry.value());
        }

        @Override
        public String describe() {
            return "a mapping";
        }
    }
}
