package dev.opcompat.internal.yaml;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Heap;
import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/**
 * The one place where YAML is read and written. Take the tree apart with {@link Fields}, which collects mistakes with their lines:
 *
 * <pre>{@code
 * Problems problems = new Problems();
 * Fields fields = Fields.of(Yaml.read(file), "the file", problems).allowOnly(List.of("name", "operators"));
 * List<Scalar> operators = fields.texts("operators");
 * problems.throwIfAny();
 * }</pre>
 */
public final class Yaml {
    private Yaml() {}

    /**
     * Reads a file's only document. An empty file gives a null scalar.
     *
     * @throws OpcompatException with file and line, if the file is unreadable or not YAML, or repeats a key
     */
    public static YamlNode read(Path file) {
        return parse(TextFiles.read(file), file.toString());
    }

    /** As {@link #read}, for text that is already in memory. The name stands for the file in messages. */
    public static YamlNode parse(String text, String name) {
        if (text.length() > Limits.YAML_LINES && lineOf(text, text.length() - 1) > Limits.YAML_LINES) {
            throw new OpcompatException(name + ": "
                    + Limits.exceeded(Limits.YAML_LINES, "lines of YAML").getMessage());
        }
        refuseConflictMarkers(text, name);
        if (text.startsWith("version https://git-lfs.")) {
            throw new OpcompatException(name + ": is a Git LFS pointer, not the file itself. Run 'git lfs pull'.");
        }
        try {
            return tree(text, name);
        } catch (OutOfMemoryError e) {
            throw new OpcompatException(name + ": " + Heap.TOO_SMALL, e);
        }
    }

    private static YamlNode tree(String text, String name) {
        LoadSettings settings = LoadSettings.builder()
                .setLabel(name)
                .setCodePointLimit(Integer.MAX_VALUE)
                // The scanner copies its window at every refill, which is quadratic in the length of a scalar.
                .setBufferSize(text.length() + 1)
                .build();
        try {
            return new TreeBuilder(new ParserImpl(settings, new StreamReader(settings, text)), name).document();
        } catch (MarkedYamlEngineException e) {
            throw pastingError(e, text, name).orElseGet(() -> syntaxError(e, name));
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw otherError(e, text, name);
        }
    }

    /** Maps, lists, strings and booleans as ASCII in block style, which YAML 1.1 and 1.2 readers both give back unchanged. */
    public static String write(Object value) {
        return dump(value, false);
    }

    /** Text as it would be written there, to put into a line as a key or as a value. */
    public static String scalar(String text) {
        return dump(text, false).stripTrailing();
    }

    /** The same between brackets or braces. */
    public static String flowScalar(String text) {
        return dump(text, true).stripTrailing();
    }

    private static String dump(Object value, boolean inFlow) {
        DumpSettings settings = DumpSettings.builder()
                .setDefaultFlowStyle(FlowStyle.BLOCK)
                .setSplitLines(false)
                .setUseUnicodeEncoding(false)
                .setDereferenceAliases(true)
                .build();
        return new Dump(settings, new PortableStrings(settings, inFlow)).dumpToString(value);
    }

    private static void refuseConflictMarkers(String text, String name) {
        String padded = "\n" + text;
        int start = padded.indexOf("\n<<<<<<<");
        int marker = start >= 0 ? start : padded.indexOf("\n>>>>>>>");
        if (marker >= 0) {
            throw new OpcompatException(new Location(name, lineOf(text, marker))
                    + ": has a merge conflict marker. Resolve the conflict and remove the markers.");
        }
    }

    /** Text from a web page or a chat brings characters that the parser stumbles over only later, or cannot explain. */
    private static Optional<OpcompatException> pastingError(MarkedYamlEngineException error, String text, String name) {
        Matcher pasted = Pattern.compile("(?m)^(```)|(?:^ *+-?|^[ \\w.:@-]*:)[\u00A0\u202F\u3000]")
                .matcher(text);
        int lastLine = error.getProblemMark().map(Mark::getLine).orElse(-1) + 1;
        if (!pasted.find() || lineOf(text, pasted.start()) > lastLine) {
            return Optional.empty();
        }
        String problem = pasted.group(1) == null
                ? "has a no-break or wide space where YAML needs an ordinary one. Type that space again."
                : "has the ``` of a Markdown code block. Remove the lines with it.";
        return Optional.of(new OpcompatException(
                new Location(name, lineOf(text, pasted.start())) + ": " + problem, error));
    }

    private static OpcompatException syntaxError(MarkedYamlEngineException error, String name) {
        int line = error.getProblemMark().map(Mark::getLine).orElse(-1) + 1;
        int contextLine = error.getContextMark().map(Mark::getLine).orElse(-1) + 1;
        String problem = error.getProblem().contains("TAB") ? "indent with spaces, not tabs" : error.getProblem();
        String context = contextLine == 0 || contextLine == line
                ? ""
                : " (" + error.getContext() + " that starts on line " + contextLine + ")";
        return new OpcompatException(
                new Location(name, line) + ": is not valid YAML: " + problem + context + ".", error);
    }

    private static OpcompatException otherError(RuntimeException error, String text, String name) {
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            if (!StreamReader.isPrintable(text.codePointAt(i))) {
                String character = String.format(Locale.ROOT, "U+%04X", text.codePointAt(i));
                return new OpcompatException(
                        new Location(name, lineOf(text, i)) + ": has the control character " + character + ".", error);
            }
        }
        return new OpcompatException(name + ": is not valid YAML: " + error.getMessage() + ".", error);
    }

    private static int lineOf(String text, int index) {
        return 1 + (int) text.chars().limit(index).filter(c -> c == '\n').count();
    }
}
