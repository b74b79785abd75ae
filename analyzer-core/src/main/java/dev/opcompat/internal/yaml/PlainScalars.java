package dev.opcompat.internal.yaml;

import dev.opcompat.internal.yaml.YamlNode.Kind;
import java.util.Set;
import java.util.regex.Pattern;

/** The types of unquoted scalars in YAML 1.1 as PyYAML reads it, since PyTorch's tools read the same files with that. */
final class PlainScalars {
    private static final Set<String> TRUE = Set.of("true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON");
    private static final Set<String> FALSE = Set.of("false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF");
    private static final Set<String> NULL = Set.of("", "~", "null", "Null", "NULL");
    private static final Pattern NUMBER = Pattern.compile("[-+]?(0x[0-9a-fA-F_]+|0b[01_]+|\\.(inf|Inf|INF|nan|NaN|NAN)"
            + "|([0-9][0-9_]*+(\\.[0-9_]*+)?|\\.[0-9][0-9_]*+)([eE][-+]?[0-9]+)?)");

    private PlainScalars() {}

    static Kind kindOf(String text) {
        if (NULL.contains(text)) {
            return Kind.NULL;
        }
        if (TRUE.contains(text) || FALSE.contains(text)) {
            return Kind.BOOLEAN;
        }
        return text.charAt(0) <= '9' && NUMBER.matcher(text).matches() ? Kind.NUMBER : Kind.TEXT;
    }

    static boolean isTrue(String text) {
        return TRUE.contains(text);
    }
}
