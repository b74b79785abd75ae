package dev.opcompat.internal.yaml;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.YamlNode.Entry;
import dev.opcompat.internal.yaml.YamlNode.Kind;
import dev.opcompat.internal.yaml.YamlNode.Mapping;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import dev.opcompat.internal.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.parser.Parser;

/** Builds the tree of one file from the parser's events, within limits that a hostile file cannot get round. */
final class TreeBuilder {
    private static final int MAX_DEPTH = 64;
    /** Aliases share nodes, but whoever walks the tree meets each copy. This bounds their text and nodes together. */
    private static final long MAX_ALIASED_SIZE = 16_000_000;

    private static final String STANDARD_TAG = "tag:yaml.org,2002:";
    private static final Set<String> TAGS = Set.of("str", "bool", "int", "float", "null", "seq", "map", "set", "merge");

    private record Anchored(YamlNode node, long size, int height) {}

    private final Parser parser;
    private final String file;
    private final Problems duplicates = new Problems();
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long size;
    private long aliasedSize;
    private int deepest;

    TreeBuilder(Parser parser, String file) {
        this.parser = parser;
        this.file = file;
    }

    /** Empty documents, as a stray {@code ---} leaves them, do not count. */
    YamlNode document() {
        YamlNode root = new Scalar(Location.of(file), "", Kind.NULL);
        parser.next();
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            Location start = locationOf(parser.next());
            YamlNode document = node(0);
            parser.next();
            if (!document.isNull()) {
                if (!root.isNull()) {
                    throw refusal(start, "starts a second YAML document, but the file must have only one.");
                }
                root = document;
            }
        }
        duplicates.throwIfAny();
        return root;
    }

    private YamlNode node(int depth) {
        NodeEvent event = (NodeEvent) parser.next();
        Location at = locationOf(event);
        if (event instanceof AliasEvent alias) {
            return aliased(alias.getAlias().getValue(), at, depth);
        }
        long sizeBefore = size++;
        int deepestBefore = deepest;
        deepest = depth;
        refuseTooDeep(at);
        YamlNode node;
        if (event instanceof ScalarEvent scalar) {
            node = scalar(scalar, at);
        } else {
            String tag = tag(((CollectionStartEvent) event).getTag(), at);
            node = event instanceof MappingStartEvent ? mapping(at, depth + 1) : sequence(at, depth + 1);
            // PyYAML writes a Python set as a mapping with no values.
            if (tag.equals("set") && node instanceof Mapping set) {
                node = new Sequence(
                        at, set.entries().stream().<YamlNode>map(Entry::key).toList());
            }
        }
        if (event.getAnchor().isPresent()) {
            anchors.put(event.getAnchor().get().getValue(), new Anchored(node, size - sizeBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private YamlNode aliased(String name, Location at, int depth) {
        Anchored anchored = anchors.get(name);
        if (anchored == null) {
            throw refusal(
                    at,
                    "the alias " + quote("*" + name) + " has no complete anchor before it."
                            + " Put text that starts with * in quotes.");
        }
        size += anchored.size();
        aliasedSize += anchored.size();
        if (aliasedSize > MAX_ALIASED_SIZE) {
            throw refusal(
                    at,
                    String.format(
                            Locale.ROOT,
                            "aliases make this file too large: they are over the limit of %,d characters and values.",
                            MAX_ALIASED_SIZE));
        }
        deepest = Math.max(deepest, depth + anchored.height());
        refuseTooDeep(at);
        return anchored.node();
    }

    private void refuseTooDeep(Location at) {
        if (deepest > MAX_DEPTH) {
            throw refusal(at, "is nested more than " + MAX_DEPTH + " levels deep.");
        }
    }

    private Scalar scalar(ScalarEvent event, Location at) {
        String text = event.getValue();
        size += text.length();
        String tag = tag(event.getTag(), at);
        boolean typed = tag.isEmpty() ? event.isPlain() : !tag.equals("str");
        return new Scalar(at, text, typed ? PlainScalars.kindOf(text) : Kind.TEXT);
    }

    /** The short name of a standard tag, or the empty string for none. */
    private static String tag(Optional<String> tag, Location at) {
        if (tag.isEmpty()) {
            return "";
        }
        String name = tag.get().replace(STANDARD_TAG, "");
        if (!TAGS.contains(name)) {
            throw refusal(
                    at,
                    "the tag " + quote(tag.get().replace(STANDARD_TAG, "!!")) + " is not supported."
                            + " Put text that starts with ! in quotes.");
        }
        return name;
    }

    private Sequence sequence(Location at, int depth) {
        List<YamlNode> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth));
        }
        parser.next();
        return new Sequence(at, items);
    }

    private Mapping mapping(Location at, int depth) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        List<YamlNode> merged = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            boolean merge = parser.peekEvent() instanceof ScalarEvent next
                    && next.isPlain()
                    && next.getValue().equals("<<");
            YamlNode written = node(depth);
            if (!(written instanceof Scalar key)) {
                throw refusal(written.location(), "a key must be a plain value, not " + written.describe() + ".");
            }
            YamlNode value = node(depth);
            if (merge) {
                merged.addAll(value instanceof Sequence sources ? sources.items() : List.of(value));
                continue;
            }
            Entry first = entries.putIfAbsent(key.text(), new Entry(key, value));
            if (first != null) {
                duplicates.add(
                        key.location(),
                        "the key " + quote(key.text()) + " is already on line "
                                + first.key().location().line() + ". Join the two, or remove one.");
            }
        }
        parser.next();
        for (YamlNode source : merged) {
            if (!(source instanceof Mapping mapping)) {
                throw refusal(at, "the merge key << takes mappings, not " + source.describe() + ".");
            }
            mapping.byKey().forEach(entries::putIfAbsent);
        }
        return new Mapping(at, entries);
    }

    private Location locationOf(Event event) {
        return new Location(file, event.getStartMark().orElseThrow().getLine() + 1);
    }

    private static OpcompatException refusal(Location at, String message) {
        return new OpcompatException(at + ": " + message);
    }
}
