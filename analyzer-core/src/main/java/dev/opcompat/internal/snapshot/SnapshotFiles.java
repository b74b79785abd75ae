package dev.opcompat.internal.snapshot;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.diff.Pairing;
import dev.opcompat.internal.diff.Side;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.OutputRule;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.io.RealPaths;
import dev.opcompat.report.Snapshot;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Recognises snapshot files and writes them. {@link Sides} reads them. */
public final class SnapshotFiles {
    private static final int BYTES_TO_RECOGNISE = 16 << 10;
    private static final Pattern FORMAT_LINE = Pattern.compile("(?m)^\\W*" + SnapshotWriter.FORMAT_KEY + "\\W*:");

    private SnapshotFiles() {}

    /**
     * Writes every snapshot or none.
     *
     * @param given a folder; a zip file; or, for one snapshot, any other name with an extension
     * @return the files, whether or not they changed
     */
    public static List<Path> write(Side side, Path given, ProgramFiles paths, OutputRule rule) {
        Path output = paths.resolve(given);
        List<Snapshot> snapshots = side.programs();
        Map<String, String> textByPath = new LinkedHashMap<>();
        // Renew the very file that a check will compare each model with.
        Map<String, String> existing = new HashMap<>();
        in(given, paths).keySet().forEach(path -> existing.put(SnapshotNames.nameOf(path), path));
        Map<String, String> known = Pairing.knownNames(snapshots, new TreeSet<>(existing.keySet()), paths);
        for (Snapshot each : snapshots) {
            String path = existing.get(known.get(each.name()));
            textByPath.put(path == null ? SnapshotNames.fileOf(each.name()) : path, SnapshotWriter.write(each));
        }
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        if (!namesAFile(output)) {
            textByPath.forEach((path, text) -> contents.put(within(output, path), text.getBytes(UTF_8)));
            rule.writeIn(output, contents, SnapshotFiles::objection);
            return List.copyOf(contents.keySet());
        }
        if (snapshots.isEmpty() || !side.problems().isEmpty()) {
            return List.of(); // The file may hold the very program that could not be read.
        } else if (SnapshotArchive.isNamedLikeOne(output)) {
            contents.put(output, SnapshotArchive.write(textByPath));
        } else if (snapshots.size() == 1) {
            contents.put(output, SnapshotWriter.write(snapshots.get(0)).getBytes(UTF_8));
        } else {
            throw new OpcompatException(output + ": names one file, but there are " + snapshots.size()
                    + " programs, and each has a snapshot of its own. Name a folder.");
        }
        rule.write(contents, SnapshotFiles::objection);
        return List.copyOf(contents.keySet());
    }

    private static Path within(Path folder, String path) {
        try {
            return FileNames.resolve(folder, path);
        } catch (InvalidPathException e) {
            throw new OpcompatException(path + ": cannot be a file's name here: " + e.getReason() + ".", e);
        }
    }

    private static boolean namesAFile(Path output) {
        Path target = RealPaths.of(output);
        return Files.exists(target)
                ? !Files.isDirectory(target)
                : String.valueOf(output.getFileName()).matches("(?s).+\\.[A-Za-z]\\w*");
    }

    /** A slip in the arguments must not cost the user a model or a profile. */
    private static Optional<String> objection(Path file) {
        Path target = RealPaths.of(file);
        return isEmpty(target) || isSnapshot(target) || isArchive(target)
                ? Optional.empty()
                : Optional.of("exists and is not a snapshot, so it is left alone. Name another file.");
    }

    /** The snapshots at any depth of a folder, by their paths within it. */
    public static Map<String, Path> in(Path folder, ProgramFiles paths) {
        Map<String, Path> files = paths.list(folder, SnapshotNames::isYaml);
        files.values().removeIf(file -> !isSnapshot(file));
        return files;
    }

    private static boolean isEmpty(Path file) {
        try {
            return Files.size(file) == 0;
        } catch (IOException e) {
            throw IoErrors.cannotRead(file, e);
        }
    }

    static boolean isArchive(Path file) {
        return SnapshotArchive.isNamedLikeOne(file) && SnapshotArchive.holdsSnapshots(file);
    }

    /** By its name, or else by the key at its top, in any encoding. */
    static boolean isSnapshot(Path file) {
        if (SnapshotNames.hasSuffix(file.toString())) {
            return true;
        }
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(BYTES_TO_RECOGNISE), ISO_8859_1);
            return !start.startsWith("PK")
                    && FORMAT_LINE.matcher(start.replace("\0", "")).find();
        } catch (IOException e) {
            return false; // Whoever reads it next says why it cannot be read.
        }
    }
}
