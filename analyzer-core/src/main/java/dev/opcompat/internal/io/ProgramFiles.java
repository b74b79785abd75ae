package dev.opcompat.internal.io;

import dev.opcompat.report.Problem;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Turns the files and folders that a user names into the files to read, each with a name of its own. */
public final class ProgramFiles {
    private static final List<String> EXTENSIONS = List.of(".pt2", ".pte", ".onnx");

    /**
     * A file to read.
     *
     * @param label its path for reports and messages
     * @param name unique among the files found
     */
    public record Entry(Path path, String label, String name) {}

    private final @Nullable Path base;
    private final Set<Path> excluded;
    private final Map<Path, Entry> found = new LinkedHashMap<>();
    private final Set<Path> named = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();
    private boolean isRequired;

    /**
     * Starts with no files.
     *
     * @param base the folder that paths are resolved against and shown relative to; null to take them as given
     * @param excluded files and folders to pass over when searching a folder
     */
    public ProgramFiles(@Nullable Path base, List<Path> excluded) {
        this.base = base;
        this.excluded = excluded.stream().map(path -> absolute(resolve(path))).collect(Collectors.toSet());
    }

    /** Adds a file whatever its extension, or the programs in a folder. A folder with none is a problem. */
    public void add(Path given) {
        isRequired = true;
        Path path = resolve(given);
        if (!Files.isDirectory(path)) {
            named.add(absolute(path));
            keep(path, nameOf(lastName(path)));
        } else if (search(given) == 0) {
            problems.add(
                    new Problem(
                            label(path),
                            "this folder holds no .pt2, .pte or .onnx file. Save a program there with torch.export.save, or name another folder."));
        }
    }

    /** Adds the programs at any depth of a folder, except in hidden folders, and says how many it holds. */
    public int search(Path given) {
        Map<String, Path> files = list(given, ProgramFiles::isProgram);
        files.forEach((relative, file) -> keep(file, nameOf(relative)));
        return files.size();
    }

    /** By the name's extension. */
    public static boolean isProgram(String path) {
        return EXTENSIONS.stream().anyMatch(path.toLowerCase(Locale.ROOT)::endsWith);
    }

    /** Takes back the files that were found or added, if they meet a condition, and says whether there were any. */
    public boolean removeIf(Predicate<Path> condition) {
        return found.values().removeIf(entry -> condition.test(entry.path()));
    }

    /** Whether the other path is the folder or lies within it. */
    public boolean holds(Path folder, Path other) {
        return RealPaths.ofName(resolve(other)).startsWith(RealPaths.of(resolve(folder)))
                || RealPaths.of(resolve(other)).equals(RealPaths.of(resolve(folder)));
    }

    /** The other path if it lies strictly within the folder, for a search of that folder to exclude; else nothing. */
    public List<Path> within(Path folder, Path other) {
        Path outer = absolute(resolve(folder));
        Path inner = absolute(resolve(other));
        return inner.startsWith(outer) && !inner.equals(outer) ? List.of(other) : List.of();
    }

    /** Searches as {@link #search} does, but adds nothing: gives the wanted files by their paths within the folder. */
    public Map<String, Path> list(Path given, Predicate<String> wanted) {
        Path folder = resolve(given);
        Map<String, Path> files = new TreeMap<>();
        if (Files.isDirectory(folder)) {
            try {
                Files.walkFileTree(
                        folder,
                        Set.of(FileVisitOption.FOLLOW_LINKS),
                        Integer.MAX_VALUE,
                        new Search(folder, wanted, files));
            } catch (IOException e) {
                unreadable(folder, e);
            }
        }
        return files;
    }

    /** The files in the order added, each once. Those that would share a name get their folders' names in front. */
    public List<Entry> entries() {
        Map<String, List<Path>> byName = new HashMap<>();
        found.forEach((path, entry) ->
                byName.computeIfAbsent(entry.name(), name -> new ArrayList<>()).add(path));
        Set<String> taken = new HashSet<>();
        List<Entry> entries = new ArrayList<>();
        found.forEach((path, entry) -> {
            List<Path> rivals = byName.getOrDefault(entry.name(), List.of());
            String stem = rivals.size() > 1 ? distinguishingName(path, rivals) : entry.name();
            String name = stem;
            for (int copy = 2; !taken.add(name); copy++) {
                name = stem + "-" + copy;
            }
            entries.add(new Entry(entry.path(), entry.label(), name));
        });
        return entries;
    }

    /** Whether the user named this very file, rather than a folder that holds it. */
    public boolean wasNamed(Entry entry) {
        return named.contains(absolute(entry.path()));
    }

    /**
     * Whether it is an {@code .onnx} that a search came upon. Such a file is often a by-product of an export, so it must
     * not fail a run that is about the programs beside it.
     */
    public boolean isIncidental(Entry entry) {
        return !wasNamed(entry) && isOnnx(entry.label());
    }

    /** By the name's extension. */
    public static boolean isOnnx(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".onnx");
    }

    /** Whether the user gave paths that are meant to hold programs, rather than places where some may be. */
    public boolean isRequired() {
        return isRequired;
    }

    /** The folders that were empty or could not be listed. */
    public List<Problem> problems() {
        return List.copyOf(problems);
    }

    /** The path from the deepest folder that holds all the rivals. */
    private static String distinguishingName(Path path, List<Path> rivals) {
        for (Path common = path.getParent(); common != null; common = common.getParent()) {
            Path folder = common;
            if (rivals.stream().allMatch(rival -> rival.startsWith(folder))) {
                return nameOf(FileNames.text(folder.relativize(path)));
            }
        }
        return nameOf(lastName(path));
    }

    private void keep(Path file, String name) {
        found.putIfAbsent(absolute(file), new Entry(file, label(file), name));
    }

    private void unreadable(Path path, IOException error) {
        Problem problem =
                new Problem(label(path), "cannot be read: " + IoErrors.reason(error) + ". Check its permissions.");
        if (!problems.contains(problem)) {
            problems.add(problem);
        }
    }

    /** Where a given path points. */
    public Path resolve(Path path) {
        return base == null ? path : base.resolve(path);
    }

    /** The file that has this label. */
    public Path fileOf(String label) {
        return FileNames.resolve(base, label);
    }

    /** A resolved path as reports and messages show it. */
    public String label(Path path) {
        if (base == null
                || !Objects.equals(absolute(base).getRoot(), absolute(path).getRoot())) {
            return FileNames.text(path);
        }
        String relative = FileNames.text(absolute(base).relativize(absolute(path)));
        return relative.isEmpty() ? "." : relative;
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** The name of the file or folder itself. */
    public static String lastName(Path path) {
        return FileNames.text(Objects.requireNonNullElse(path.getFileName(), path));
    }

    /** A .pte or .onnx keeps its extension: it often lies beside its .pt2, whose name must not change when it arrives. */
    private static String nameOf(String path) {
        if (path.toLowerCase(Locale.ROOT).endsWith(".pte") || isOnnx(path)) {
            return path;
        }
        int dot = path.lastIndexOf('.');
        return dot > path.lastIndexOf('/') + 1 ? path.substring(0, dot) : path;
    }

    private final class Search extends SimpleFileVisitor<Path> {
        private final Path root;
        private final Predicate<String> wanted;
        private final Map<String, Path> files;

        Search(Path root, Predicate<String> wanted, Map<String, Path> files) {
            this.wanted = wanted;
            this.root = root;
            this.files = files;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            return folder.equals(root) || isWanted(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String relative = FileNames.text(root.relativize(file));
            if (isWanted(file) && wanted.test(relative)) {
                files.put(relative, file);
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException error) {
            if (!(error instanceof FileSystemLoopException) && isWanted(file)) {
                unreadable(file, error);
            }
            return FileVisitResult.CONTINUE;
        }

        /** Hidden names cover .git, .venv and the ._ companions that macOS leaves on other file systems. */
        private boolean isWanted(Path path) {
            return !String.valueOf(path.getFileName()).startsWith(".")
                    && excluded.stream().noneMatch(absolute(path)::startsWith);
        }
    }
}
