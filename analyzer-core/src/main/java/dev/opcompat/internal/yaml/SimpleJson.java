package dev.opcompat.internal.yaml;

import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.yaml.SimpleLayout.Declined;
import dev.opcompat.internal.yaml.YamlNode.Entry;
import dev.opcompat.internal.yaml.YamlNode.Kind;
import dev.opcompat.internal.yaml.YamlNode.Mapping;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import dev.opcompat.internal.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The part of {@link SimpleLayout} for one line of JSON as Python writes it, with no escapes. Operator lists keep their
 * models' hashes that way.
 */
final class SimpleJson {
    private static final int MAX_DEPTH = 8;

    private final String line;
    private final Location at;
    private int position;

    private SimpleJson(String line, Location at) {
        this.line = line;
        this.at = at;
    }

    static YamlNode read(String line, Location at) throws Declined {
        SimpleLayout.require(line.indexOf('\\') < 0);
        SimpleJson json = new SimpleJson(line, at);
        YamlNode root = json.value(0);
        SimpleLayout.require(json.position == line.length());
        return root;
    }

    private YamlNode value(int depth) throws Declined {
        SimpleLayout.require(depth <= MAX_DEPTH);
        if (take("{")) {
            Map<String, Entry> entries = new LinkedHashMap<>();
            while (!take("}")) {
                SimpleLayout.require(entries.isEmpty() || take(", "));
                Scalar key = string();
                SimpleLayout.require(take(": ") && key.text().length() < SimpleLayout.MAX_KEY_LENGTH);
                SimpleLayout.require(entries.put(key.text(), new Entry(key, value(depth + 1))) == null);
            }
            return new Mapping(at, entries);
        }
        if (take("[")) {
            List<YamlNode> items = new ArrayList<>();
            while (!take("]")) {
                SimpleLayout.require(items.isEmpty() || take(", "));
                items.add(value(depth + 1));
            }
            return new Sequence(at, items);
        }
        for (String word : List.of("true", "false")) {
            if (take(word)) {
                return new Scalar(at, word, PlainScalars.kindOf(word));
            }
        }
        return string();
    }

    private Scalar string() throws Declined {
        SimpleLayout.require(take("\""));
        int start = position;
        position = line.indexOf('"', start) + 1;
        SimpleLayout.require(position > 0);
        return new Scalar(at, line.substring(start, position - 1), Kind.TEXT);
    }

    private boolean take(String token) {
        boolean found = line.startsWith(token, position);
        position += found ? token.length() : 0;
        return found;
    }
}
