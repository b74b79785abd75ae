package dev.opcompat.internal.text;

import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * A place in a user's file. It prints as {@code file:line}, which editors and terminals turn into a link.
 *
 * @param file the name as the user gave it
 * @param line counted from 1; 0 stands for the file as a whole
 */
public record Location(String file, int line) {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    /** A file as a whole. */
    public static Location of(String file) {
        return new Location(file, 0);
    }

    /** A line end in the name is spelled out, or the rest of the name could pass for a command in a CI log. */
    @Override
    public String toString() {
        String name = CONTROL.matcher(file)
                .replaceAll(found ->
                        "\\\\u" + HexFormat.of().toHexDigits(found.group().charAt(0)));
        return line == 0 ? name : name + ":" + line;
    }
}
