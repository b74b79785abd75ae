package dev.opcompat.internal.io;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells which file a path means, so that two spellings of one file compare as equal. */
public final class RealPaths {
    /** As many as Linux follows. Links that go on for longer form a circle. */
    private static final int MAX_LINKS = 40;

    private RealPaths() {}

    /** Where a write to this path would land. Unlike {@link Path#toRealPath}, it takes a file that is not there yet. */
    public static Path of(Path path) {
        return follow(path.toAbsolutePath(), 0);
    }

    /** As {@link #of}, except that a path which is itself a link stands for the link. */
    public static Path ofName(Path path) {
        return inRealFolder(path.toAbsolutePath(), 0);
    }

    private static Path follow(Path path, int links) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            Path name = inRealFolder(path, links);
            try {
                return links < MAX_LINKS && Files.isSymbolicLink(name)
                        ? follow(name.resolveSibling(Files.readSymbolicLink(name)), links + 1)
                        : name;
            } catch (IOException unreadable) {
                return name;
            }
        }
    }

    private static Path inRealFolder(Path path, int links) {
        Path folder = path.getParent();
        return folder == null
                ? path
                : follow(folder, links).resolve(path.getFileName()).normalize();
    }
}
