package dev.opcompat.internal.yaml;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.yaml.YamlNode.Entry;
import dev.opcompat.internal.yaml.YamlNode.Kind;
import dev.opcompat.internal.yaml.YamlNode.Mapping;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import dev.opcompat.internal.yaml.YamlNode.Sequence;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Typed access to a mapping. A value of the wrong type is added to the problems and then reads as absent, so that the
 * caller goes on and finds the other mistakes. A key with no value reads as absent too; a list or mapping, as empty.
 */
public final class Fields {
    private final Mapping mapping;
    private final boolean present;
    private final Problems problems;

    private Fields(Mapping mapping, boolean present, Problems problems) {
        this.mapping = mapping;
        this.present = present;
        this.problems = problems;
    }

    /**
     * The fields of a node that must be a mapping.
     *
     * @param what the node in a message: {@code the file}, {@code each entry of 'operators'}
     */
    public static Fields of(YamlNode node, String what, Problems problems) {
        if (node instanceof Mapping mapping) {
            return new Fields(mapping, true, problems);
        }
        problems.add(node.location(), what + " must be a mapping (key: value), but is " + node.describe() + ".");
        return new Fields(new Mapping(node.location(), Map.of()), false, problems);
    }

    public Location location() {
        return mapping.location();
    }

    /** The line of a key, or else of the mapping. */
    public Location locationOf(String key) {
        Entry entry = mapping.byKey().get(key);
        return entry == null ? location() : entry.key().location();
    }

    /** All entries in the file's order, for a mapping whose keys are the user's own names. */
    public Collection<Entry> entries() {
        return mapping.entries();
    }

    /** Reports every other key, with the key that was probably meant or else all that are known. */
    public Fields allowOnly(List<String> keys) {
        for (Entry entry : entries()) {
            String key = entry.key().text();
            if (!keys.contains(key)) {
                String hint = Suggestions.didYouMean(key, keys);
                problems.add(
                        entry.key().location(),
                        "unknown key " + quote(key) + "."
                                + (hint.isEmpty() ? " The keys here are: " + String.join(", ", keys) + "." : hint));
            }
        }
        return this;
    }

    /** Whether the key is written, even with no value. */
    public boolean has(String key) {
        return mapping.byKey().containsKey(key);
    }

    /** The key's value, of any type but null. */
    public Optional<YamlNode> node(String key) {
        Entry entry = mapping.byKey().get(key);
        return entry == null || entry.value().isNull() ? Optional.empty() : Optional.of(entry.value());
    }

    /** One value, as it was written: numbers and booleans count as text. */
    public Optional<Scalar> text(String key) {
        return typed(key, Scalar.class, "a single value");
    }

    /** As {@link #text}, but a missing value is a problem. */
    public Optional<Scalar> requiredText(String key) {
        if (present && node(key).isEmpty()) {
            problems.add(locationOf(key), has(key) ? quote(key) + " needs a value." : quote(key) + " is missing.");
        }
        return text(key);
    }

    /** As {@link #text}, but a key with no value is a problem: for one whose absence would allow more. */
    public Optional<Scalar> textIfWritten(String key) {
        return has(key) ? requiredText(key) : Optional.empty();
    }

    /** A boolean. A key with no value is a problem here, as it is unclear whether false or the default was meant. */
    public boolean flag(String key, boolean otherwise) {
        Entry entry = mapping.byKey().get(key);
        if (entry == null) {
            return otherwise;
        }
        if (entry.value() instanceof Scalar scalar && scalar.kind() == Kind.BOOLEAN) {
            return scalar.isTrue();
        }
        wrongType(key, "true or false, with no quotes", entry.value());
        return otherwise;
    }

    /** A decimal whole number. */
    public Optional<Long> integer(String key) {
        Optional<YamlNode> node = node(key);
        if (node.isPresent()) {
            if (node.get() instanceof Scalar scalar && scalar.text().matches("[-+]?[0-9]{1,19}")) {
                BigInteger number = new BigInteger(scalar.text());
                if (number.bitLength() < Long.SIZE) {
                    return Optional.of(number.longValue());
                }
            }
            wrongType(key, "a whole number that fits in 64 bits", node.get());
        }
        return Optional.empty();
    }

    /** The items of a list. */
    public List<YamlNode> list(String key) {
        Optional<Sequence> sequence = typed(key, Sequence.class, "a list, with '- ' before each item");
        return sequence.isPresent() ? sequence.get().items() : List.of();
    }

    /** The items of a list of single values. An item with nothing after its dash is skipped. */
    public List<Scalar> texts(String key) {
        List<Scalar> texts = new ArrayList<>();
        for (YamlNode item : list(key)) {
            if (!(item instanceof Scalar scalar)) {
                String what = "each item of " + quote(key);
                problems.add(
                        item.location(),
                        what + " must be a single value, but this is " + item.describe() + "." + nameAlone(item));
            } else if (!scalar.isNull()) {
                texts.add(scalar);
            }
        }
        return List.copyOf(texts);
    }

    /** A mapping in a list of names is usually a name with settings after it. */
    private static String nameAlone(YamlNode item) {
        return item instanceof Mapping mapping && !mapping.keys().isEmpty()
                ? " Write " + quote(mapping.keys().iterator().next()) + " alone, with no colon or settings after it."
                : "";
    }

    /** As {@link #texts}, but one value may stand for a list of one. */
    public List<Scalar> textOrTexts(String key) {
        return node(key).orElse(null) instanceof Scalar scalar ? List.of(scalar) : texts(key);
    }

    /** The fields of a nested mapping. */
    public Fields mapping(String key) {
        Optional<Mapping> nested = typed(key, Mapping.class, "a mapping (key: value)");
        return new Fields(nested.orElse(new Mapping(locationOf(key), Map.of())), nested.isPresent(), problems);
    }

    private <T extends YamlNode> Optional<T> typed(String key, Class<T> type, String expected) {
        Optional<YamlNode> node = node(key);
        if (node.isPresent()) {
            if (type.isInstance(node.get())) {
                return Optional.of(type.cast(node.get()));
            }
            wrongType(key, expected, node.get());
        }
        return Optional.empty();
    }

    private void wrongType(String key, String expected, YamlNode found) {
        problems.add(locationOf(key), quote(key) + " must be " + expected + ", but is " + found.describe() + ".");
    }
}
