package dev.opcompat.site.internal.html;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stylesheets, the script and the images of a site: ours, unless a user's folder has its own. */
public final class Theme {
    private static final String BUNDLED = "/dev/opcompat/site/theme/";
    private static final String STYLESHEET = "opcompat.css";
    private static final String EXTRA_STYLESHEET = "custom.css";
    private static final String USER_ASSETS = "assets";

    /** Each file of a site, and the sources that it is joined from. A user replaces a whole file. */
    private static final Map<String, List<String>> FILES = Map.ofEntries(
            Map.entry(STYLESHEET, List.of(STYLESHEET, "operators.css", "program.css", "picture.css", "glossary.css")),
            Map.entry("opcompat.js", List.of("opcompat.js", "operators.js", "findings.js", "badges.js")),
            Map.entry("icon.svg", List.of("icon.svg")));

    private final Map<String, byte[]> files = new TreeMap<>();

    /**
     * Reads the theme's files.
     *
     * @param folder the user's overrides; null for none
     * @throws OpcompatException if it cannot be read
     */
    public Theme(@Nullable Path folder) {
        FILES.forEach((name, sources) -> files.put(name, joined(sources)));
        if (folder != null) {
            readOverrides(folder);
        }
    }

    private static byte[] joined(List<String> sources) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        sources.forEach(source -> joined.writeBytes(bundled(source)));
        return joined.toByteArray();
    }

    private static byte[] bundled(String name) {
        try (InputStream in = Theme.class.getResourceAsStream(BUNDLED + name)) {
            return Objects.requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readOverrides(Path from) {
        if (!Files.isDirectory(from)) {
            throw new OpcompatException(from + ": there is no such folder of templates.");
        }
        try {
            List<Path> found = new ArrayList<>();
            Stream.concat(FILES.keySet().stream(), Stream.of(EXTRA_STYLESHEET))
                    .map(from::resolve)
                    .forEach(found::add);
            if (Files.isDirectory(from.resolve(USER_ASSETS))) {
                try (Stream<Path> assets = Files.walk(from.resolve(USER_ASSETS))) {
                    assets.forEach(found::add);
                }
            }
            for (Path file : found) {
                if (Files.isRegularFile(file)) {
                    files.put(FileNames.text(from.relativize(file)), Files.readAllBytes(file));
                }
            }
        } catch (IOException e) {
            throw unreadable(from, e);
        } catch (UncheckedIOException e) {
            throw unreadable(from, Objects.requireNonNull(e.getCause()));
        }
    }

    private static OpcompatException unreadable(Path from, IOException error) {
        return new OpcompatException(from + ": a file in it cannot be read: " + IoErrors.reason(error) + ".", error);
    }

    /** What pages load, by its path from the site's root. */
    public Map<String, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }

    /** Their paths from the site's root, in the order that a page loads them. */
    public List<String> stylesheets() {
        return files.containsKey(EXTRA_STYLESHEET) ? List.of(STYLESHEET, EXTRA_STYLESHEET) : List.of(STYLESHEET);
    }
}
