package dev.opcompat.internal.snapshot;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.diff.Side;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.io.RealPaths;
import dev.opcompat.internal.text.TextFiles;
import dev.opcompat.report.Problem;
import dev.opcompat.report.Snapshot;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one side of a comparison: a program, a snapshot, a zip of snapshots, or a folder of programs and snapshots. */
public final class Sides {
    private final @Nullable Path base;
    private final List<Path> excluded;
    private final Function<ProgramFiles, Side> programs;

    /**
     * Reads nothing yet.
     *
     * @param base as for {@link ProgramFiles}
     * @param programs reads and judges program files
     */
    public Sides(@Nullable Path base, List<Path> excluded, Function<ProgramFiles, Side> programs) {
        this.base = base;
        this.excluded = List.copyOf(excluded);
        this.programs = programs;
    }

    /**
     * Where a folder has both a program and its snapshot, the snapshot is the earlier version.
     *
     * @param later the other side's files and folders. A model is never its own baseline, so these are passed over.
     */
    public Side earlier(Path given, List<Path> later) {
        return read(given, true, later);
    }

    /** Where a folder has both a program and its snapshot, the program is the later version. */
    public Side later(Path given) {
        return read(given, false, List.of());
    }

    private Side read(Path given, boolean preferSnapshots, List<Path> later) {
        ProgramFiles files = new ProgramFiles(base, excluded);
        Path path = files.resolve(given);
        Found found = new Found();
        Side.Source source = Side.Source.COLLECTION;
        List<Path> inside =
                later.stream().filter(other -> files.holds(given, other)).toList();
        if (Files.isDirectory(path)) {
            found.addFolder(files, given);
            files.search(given);
            source = inside.isEmpty() ? source : Side.Source.FOLDER_AROUND_THE_OTHER;
        } else if (SnapshotFiles.isArchive(path)) {
            found.addArchive(path, files.label(path));
        } else {
            source = Side.Source.FILE;
            if (SnapshotNames.isYaml(path.toString()) || SnapshotFiles.isSnapshot(path)) {
                found.addFile(path, files.label(path), ProgramFiles.lastName(path));
            } else {
                files.add(given);
            }
        }
        boolean holdsLaterModels = files.removeIf(isAmong(later, inside, files));
        Side read = programs.apply(files);
        for (Snapshot program : read.programs()) {
            found.byName.merge(program.name(), program, (snapshot, same) -> preferSnapshots ? snapshot : program);
        }
        found.problems.addAll(read.problems());
        List<String> notes = new ArrayList<>(read.notes());
        if (found.byName.isEmpty() && holdsLaterModels) {
            notes.add("The baseline " + files.label(path) + " holds nothing but what is being compared with it,"
                    + " and a model is never its own baseline. Write one with the snapshot command.");
        } else if (found.byName.isEmpty() && found.problems.isEmpty()) {
            found.problems.add(new Problem(
                    files.label(path),
                    "this folder holds no program and no " + SnapshotNames.SUFFIX
                            + " file. Write one with the snapshot command."));
        }
        return new Side(List.copyOf(found.byName.values()), found.problems, source, notes);
    }

    /**
     * Whether a file is one of the later side's, or a link to one. Two links to one file are not: that is how a store
     * such as DVC's keeps a model that has not changed.
     *
     * @param inside those of the later side's paths that lie within the baseline
     */
    private static Predicate<Path> isAmong(List<Path> later, List<Path> inside, ProgramFiles paths) {
        Set<Path> files =
                later.stream().map(paths::resolve).map(RealPaths::ofName).collect(Collectors.toSet());
        List<Path> folders = inside.stream()
                .map(paths::resolve)
                .filter(Files::isDirectory)
                .map(RealPaths::of)
                .toList();
        return file -> Stream.of(RealPaths.ofName(file), RealPaths.of(file))
                .anyMatch(real -> files.contains(real) || folders.stream().anyMatch(real::startsWith));
    }

    private static final class Found {
        final Map<String, Snapshot> byName = new TreeMap<>();
        final List<Problem> problems = new ArrayList<>();

        void addFolder(ProgramFiles files, Path folder) {
            SnapshotFiles.in(folder, files).forEach((relative, file) -> addFile(file, files.label(file), relative));
        }

        void addFile(Path file, String label, String relative) {
            attempt(file, label, () -> add(TextFiles.read(file), label, relative));
        }

        void addArchive(Path file, String label) {
            attempt(
                    file,
                    label,
                    () -> SnapshotArchive.read(file).forEach((entry, bytes) -> {
                        String inArchive = label + "!" + entry;
                        attempt(file, inArchive, () -> add(TextFiles.decode(bytes, inArchive), inArchive, entry));
                    }));
        }

        private void add(String text, String label, String relative) {
            Snapshot snapshot = SnapshotParser.parse(text, label, SnapshotNames.nameOf(relative));
            Snapshot rival = byName.putIfAbsent(snapshot.name(), snapshot);
            if (rival != null) {
                problems.add(
                        new Problem(label, "stands for the same model as " + rival.file() + ". Delete one of them."));
            }
        }

        /** Each line of a failure starts with the file, and perhaps a line number, which a problem keeps apart. */
        private void attempt(Path file, String label, Runnable step) {
            try {
                step.run();
            } catch (OpcompatException e) {
                Pattern located = Pattern.compile(
                        "(?:" + Pattern.quote(label) + "|" + Pattern.quote(file.toString()) + ")(:\\d+)?: (.*)");
                String.valueOf(e.getMessage()).lines().forEach(line -> {
                    Matcher parts = located.matcher(line);
                    problems.add(
                            parts.matches()
                                    ? new Problem(
                                            label + (parts.group(1) == null ? "" : parts.group(1)), parts.group(2))
                                    : new Problem(label, line));
                });
            }
        }
    }
}
