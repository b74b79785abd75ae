package dev.opcompat.internal.yaml;

import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.yaml.YamlNode.Entry;
import dev.opcompat.internal.yaml.YamlNode.Kind;
import dev.opcompat.internal.yaml.YamlNode.Mapping;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import dev.opcompat.internal.yaml.YamlNode.Sequence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A shortcut for the layout that operator lists have: nested {@code key: value} and {@code - value} lines of ASCII,
 * each value on one line. On a cold JVM the full parser takes most of a generator's time for such files.
 *
 * <p>It gives the same tree as the full parser, or declines. It never reports a mistake: the full parser does that.
 */
final class SimpleLayout {
    private static final int MAX_INDENT = 32;
    static final int MAX_KEY_LENGTH = 1000;
    private static final int END = -1;

    static final class Declined extends Exception {
        private static final long serialVersionUID = 1L;
    }

    private final String text;
    private final String file;
    private int nextStart;

    // The current line, without its indentation.
    private int number;
    private int indent;
    private String line = "";

    private SimpleLayout(String text, String file) {
        this.text = text;
        this.file = file;
    }

    static Optional<YamlNode> read(String text, String file) {
        SimpleLayout layout = new SimpleLayout(text, file);
        try {
            requirePrintableAscii(text);
            layout.advance();
            require(layout.indent == 0);
            YamlNode root = layout.line.startsWith("{") ? layout.json() : layout.block();
            require(layout.indent == END);
            return Optional.of(root);
        } catch (Declined e) {
            return Optional.empty();
        }
    }

    private static void requirePrintableAscii(String text) throws Declined {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c > '~' || (c < ' ' && c != '\n')) {
                throw new Declined();
            }
        }
    }

    static void require(boolean simple) throws Declined {
        if (!simple) {
            throw new Declined();
        }
    }

    /** Moves to the next line that is neither blank nor a comment. */
    private void advance() throws Declined {
        while (nextStart < text.length()) {
            int end = text.indexOf('\n', nextStart);
            String whole = text.substring(nextStart, end < 0 ? text.length() : end);
            nextStart += whole.length() + 1;
            number++;
            line = whole.trim();
            if (!line.isEmpty() && line.charAt(0) != '#') {
                indent = whole.indexOf(line.charAt(0));
                require(indent <= MAX_INDENT);
                return;
            }
        }
        indent = END;
    }

    private YamlNode json() throws Declined {
        YamlNode root = SimpleJson.read(line, new Location(file, number));
        advance();
        return root;
    }

    /** A line that is indented out of step ends every block, and is then left over. */
    private YamlNode block() throws Declined {
        int blockIndent = indent;
        Location at = new Location(file, number);
        if (isItem()) {
            List<YamlNode> items = new ArrayList<>();
            for (; indent == blockIndent && isItem(); advance()) {
                items.add(value(line.substring(1).trim(), new Location(file, number)));
            }
            return new Sequence(at, items);
        }
        Map<String, Entry> entries = new LinkedHashMap<>();
        while (indent == blockIndent) {
            Entry entry = entry();
            require(entries.put(entry.key().text(), entry) == null);
        }
        return new Mapping(at, entries);
    }

    private boolean isItem() {
        return line.startsWith("- ");
    }

    private Entry entry() throws Declined {
        int keyIndent = indent;
        Location at = new Location(file, number);
        int colon = line.indexOf(": ");
        colon = colon < 0 && line.endsWith(":") ? line.length() - 1 : colon;
        require(colon > 0 && colon < MAX_KEY_LENGTH);
        String key = line.substring(0, colon);
        require(key.indexOf(' ') < 0);
        String rest = line.substring(colon + 1).trim();
        advance();
        if (!rest.isEmpty() && rest.charAt(0) != '#') {
            return new Entry(plain(key, at), value(rest, at));
        }
        boolean nested = indent > keyIndent || (indent == keyIndent && isItem());
        return new Entry(plain(key, at), nested ? block() : new Scalar(at, "", Kind.NULL));
    }

    private static YamlNode value(String written, Location at) throws Declined {
        if (written.startsWith("'")) {
            require(written.length() > 1 && written.indexOf('\'', 1) == written.length() - 1);
            return new Scalar(at, written.substring(1, written.length() - 1), Kind.TEXT);
        }
        int comment = written.indexOf(" #");
        String value = comment < 0 ? written : written.substring(0, comment).trim();
        return switch (value) {
            case "[]" -> new Sequence(at, List.of());
            case "{}" -> new Mapping(at, Map.of());
            default -> plain(value, at);
        };
    }

    private static Scalar plain(String value, Location at) throws Declined {
        char first = value.charAt(0);
        require((first == '_' || Character.isLetterOrDigit(first)) && !value.endsWith(":") && !value.contains(": "));
        return new Scalar(at, value, PlainScalars.kindOf(value));
    }
}
