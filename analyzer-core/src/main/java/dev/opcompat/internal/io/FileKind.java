package dev.opcompat.internal.io;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a file's first bytes say it is: a model, or something passed by mistake. The first match holds. */
public enum FileKind {
    EMPTY("\\z"),
    /** It starts with a length, which can look like the start of any of the kinds below. */
    SAFETENSORS(".{4}\\x00{4}\\{"),
    /** A FlatBuffer with the identifier of a {@code .pte}, a {@code .ptd} or a bundled program. */
    EXECUTORCH(".{4}(ET|FT|BP)\\d\\d"),
    /** Also one that is cut off after its first byte. */
    ZIP("P(K|\\z)"),
    GIT_LFS_POINTER(".*version https://git-lfs"),
    GGUF("GGUF"),
    PICKLE("\\x80[\\x00-\\x05]."),
    /** A protocol buffer whose field 1 is a small IR version, followed by the tag of another field. */
    ONNX("\\x08.[\\x12\\x1a\\x22\\x28\\x32\\x3a\\x42]"),
    GZIP("\\x1f\\x8b"),
    WEB_PAGE("(?i)\\s*<(!doctype|html)"),
    UNKNOWN("");

    private static final int HEAD_BYTES = 64;

    private final Pattern start;

    FileKind(String start) {
        this.start = Pattern.compile(start, Pattern.DOTALL);
    }

    /** The first bytes of a file, as one character each. */
    public static String head(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
        }
    }

    /** The kind of a file that starts with this {@link #head}. */
    public static FileKind of(String head) {
        return Arrays.stream(values())
                .filter(kind -> kind.start.matcher(head).lookingAt())
                .findFirst()
                .orElseThrow();
    }

    /**
     * What a file is meant to be. If its content does not tell, its name does, so that a damaged model gets the message
     * of its own reader. A file that cannot be read is {@link #UNKNOWN}; whoever reads it next says why.
     */
    public static FileKind meantBy(Path file) {
        if (!Files.isRegularFile(file)) {
            return UNKNOWN;
        }
        try {
            FileKind kind = of(head(file));
            return kind == UNKNOWN ? named(file) : kind;
        } catch (IOException e) {
            return UNKNOWN;
        }
    }

    private static FileKind named(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".pte")) {
            return EXECUTORCH;
        }
        return name.endsWith(".onnx") ? ONNX : UNKNOWN;
    }
}
