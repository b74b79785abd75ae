package dev.opcompat.internal.yaml;

import dev.opcompat.internal.yaml.YamlNode.Kind;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.representer.StandardRepresenter;

/** Quotes each string that a reader of YAML 1.1 or 1.2 could take for something else. The library knows only 1.2. */
final class PortableStrings extends StandardRepresenter {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][\\w.:/@;,|+-]*");

    /** Text in a flow stands between brackets or braces, where a comma would end it. */
    PortableStrings(DumpSettings settings, boolean inFlow) {
        super(settings);
        representers.put(String.class, value -> {
            String text = (String) value;
            return new ScalarNode(
                    Tag.STR, text, isSafeUnquoted(text, inFlow) ? ScalarStyle.PLAIN : ScalarStyle.DOUBLE_QUOTED);
        });
    }

    private static boolean isSafeUnquoted(String text, boolean inFlow) {
        return NAME.matcher(text).matches()
                && !text.endsWith(":")
                && !(inFlow && text.contains(","))
                && PlainScalars.kindOf(text) == Kind.TEXT;
    }
}
