package dev.opcompat.internal.io;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Replaces files whole or not at all. A file whose content would not change is left alone, so that builds which watch
 * its time stamp stay incremental. Missing folders are created. Every failure is an {@link OpcompatException}.
 * Where a user chooses the path, write through {@link OutputRule}.
 */
public final class OutputFiles {
    private static final String DRAFT_PREFIX = ".opcompat-";
    private static final String DRAFT_SUFFIX = ".tmp";

    /** Far longer than any run keeps a draft, so that a run in another process loses none. */
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

    private OutputFiles() {}

    /** Writes text as UTF-8, and says whether the file changed. */
    public static boolean write(Path file, String text) {
        return write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Writes bytes, and says whether the file changed. */
    public static boolean write(Path file, byte[] content) {
        return !writeAll(Map.of(file, content)).isEmpty();
    }

    /**
     * Writes files that belong together. None is replaced until all are on disk, so a full disk leaves the old set.
     *
     * @return the files that changed, in the map's order
     */
    static List<Path> writeAll(Map<Path, byte[]> contents) {
        List<Draft> drafts = new ArrayList<>();
        Set<Path> folders = new HashSet<>();
        for (Path file : contents.keySet()) {
            Path folder = file.toAbsolutePath().getParent();
            if (folder != null && folders.add(folder)) {
                removeAbandonedDrafts(folder);
            }
        }
        try {
            contents.forEach((file, content) -> draft(file, content, drafts));
            drafts.forEach(Draft::publish);
            return drafts.stream().map(Draft::file).toList();
        } finally {
            drafts.forEach(Draft::discard);
        }
    }

    /** A run that is killed cannot remove its own. */
    private static void removeAbandonedDrafts(Path folder) {
        long cutoff = System.currentTimeMillis() - ABANDONED_AFTER.toMillis();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
            for (Path file : files) {
                String name = String.valueOf(file.getFileName());
                if (name.startsWith(DRAFT_PREFIX)
                        && name.substring(DRAFT_PREFIX.length()).matches("\\p{XDigit}{16}\\" + DRAFT_SUFFIX)
                        && Files.getLastModifiedTime(file).toMillis() < cutoff) {
                    Files.delete(file);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // The folder is new, or else writing to it will say what is wrong.
        }
    }

    private static void draft(Path file, byte[] content, List<Draft> drafts) {
        try {
            // Replacing a link's target keeps the link.
            Path target = RealPaths.of(file);
            boolean exists = Files.exists(target);
            if (exists && !Files.isRegularFile(target)) {
                throw new IOException(Files.isDirectory(target) ? "it is a folder" : "it is not a regular file");
            }
            if (exists && Files.size(target) == content.length && Arrays.equals(Files.readAllBytes(target), content)) {
                return;
            }
            Path folder = Objects.requireNonNull(target.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // Files.createTempFile would make the result readable by its owner alone.
            Path temporary = folder.resolve(DRAFT_PREFIX
                    + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong())
                    + DRAFT_SUFFIX);
            drafts.add(new Draft(file, temporary, target));
            Files.write(temporary, content, StandardOpenOption.CREATE_NEW);
            if (exists && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
            }
        } catch (IOException e) {
            throw IoErrors.cannotWrite(file, e);
        }
    }

    private record Draft(Path file, Path temporary, Path target) {
        void publish() {
            try {
                Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw IoErrors.cannotWrite(file, e);
            }
        }

        void discard() {
            try {
                Files.deleteIfExists(temporary);
            } catch (IOException e) {
                // A leftover draft harms nothing, and must not hide the failure that left it.
            }
        }
    }
}
