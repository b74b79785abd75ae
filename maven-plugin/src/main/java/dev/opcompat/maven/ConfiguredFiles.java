package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import java.io.File;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** Turns the files that a POM names into paths. */
final class ConfiguredFiles {
    private ConfiguredFiles() {}

    /** With {@code LANG=C}, Java refuses a name that is not ASCII unless it comes as a URI. */
    static Path path(File file) {
        try {
            return file.toPath();
        } catch (InvalidPathException refused) {
            try {
                return Path.of(URI.create(new URI("file", "", file.getAbsolutePath(), null, null).toASCIIString()));
            } catch (URISyntaxException | IllegalArgumentException e) {
                throw new OpcompatException(file + ": is not a path: " + refused.getReason() + ".", e);
            }
        }
    }

    /** Maven passes an empty element as null. */
    static List<Path> paths(List<File> files) {
        return files.stream()
                .filter(Objects::nonNull)
                .map(ConfiguredFiles::path)
                .toList();
    }
}
