package dev.opcompat.internal.snapshot;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a program's name into its snapshot's path within a folder, and back. The file holds no name of its own. */
final class SnapshotNames {
    static final String SUFFIX = ".opcompat.yaml";

    private static final String UNSAFE = "<>:\"\\|?*%";
    private static final Pattern ESCAPE = Pattern.compile("%([0-7][0-9A-F])");

    private SnapshotNames() {}

    /** Whatever a file system refuses or would follow out of the folder is written as in a URL. */
    static String fileOf(String name) {
        StringBuilder path = new StringBuilder();
        // What follows a colon is a name from inside an archive, where a slash is no folder.
        boolean fromArchive = false;
        for (int at = 0; at < name.length(); at++) {
            char c = name.charAt(at);
            boolean startsSegment = path.isEmpty() || path.charAt(path.length() - 1) == '/';
            fromArchive |= c == ':';
            if (c < ' '
                    || UNSAFE.indexOf(c) >= 0
                    || (c == '/' && (fromArchive || startsSegment))
                    || (c == '.' && startsSegment)) {
                path.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
            } else {
                path.append(c);
            }
        }
        return path + SUFFIX;
    }

    static String nameOf(String relativePath) {
        String stem = relativePath.replaceFirst("(?i)(\\.opcompat)?\\.[^./]+$", "");
        return ESCAPE.matcher(stem)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))));
    }

    static boolean hasSuffix(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(SUFFIX);
    }

    static boolean isYaml(String path) {
        return path.toLowerCase(Locale.ROOT).matches("(?s).*\\.ya?ml");
    }
}
