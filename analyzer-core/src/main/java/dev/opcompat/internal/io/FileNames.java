package dev.opcompat.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Converts between paths and text in any locale. With {@code LANG=C}, Java takes names to be ASCII: it garbles the
 * others and refuses to make them. A path keeps its bytes, though, and a URI carries them in and out as UTF-8.
 */
public final class FileNames {
    private static final boolean NAMES_ARE_BYTES = File.separatorChar == '/';

    private FileNames() {}

    /** With a slash between folders on every system. */
    public static String text(Path path) {
        if (!isGarbled(path)) {
            return path.toString().replace(File.separatorChar, '/');
        }
        String whole = Path.of("/").resolve(path).toUri().getPath();
        return whole.substring(path.isAbsolute() ? 0 : 1, whole.length() - (whole.endsWith("/") ? 1 : 0));
    }

    /**
     * The path that some text names within a folder, or as it is if there is no folder.
     *
     * @throws InvalidPathException if no file can have that name
     */
    public static Path resolve(@Nullable Path folder, String text) {
        return folder == null ? path(text) : folder.resolve(path(text));
    }

    /** Whether {@link Path#toString} and {@link Path#toFile} lose some of the name. */
    static boolean isGarbled(Path path) {
        return NAMES_ARE_BYTES && path.toString().indexOf('\uFFFD') >= 0;
    }

    private static Path path(String text) {
        try {
            return Path.of(text);
        } catch (InvalidPathException e) {
            if (!NAMES_ARE_BYTES || text.indexOf('\0') >= 0) {
                throw e;
            }
            Path path = Path.of(text.startsWith("/") ? "/" : "");
            for (String name : text.split("/", -1)) {
                path = name.isEmpty() ? path : path.resolve(name(name));
            }
            return path;
        }
    }

    private static Path name(String name) {
        String escaped = HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
        return Path.of(URI.create("file:///" + escaped)).getName(0);
    }
}
