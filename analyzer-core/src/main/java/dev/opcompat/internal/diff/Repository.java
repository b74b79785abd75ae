package dev.opcompat.internal.diff;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the source lines that PyTorch recorded in the user's checkout. A model is often exported elsewhere, in a
 * container or on a colleague's machine, so a recorded path only ends like the one here.
 */
public final class Repository {
    /** Leaves every path as it was recorded. */
    public static final Repository NONE = new Repository(null, false);

    private static final Pattern INSTALLED = Pattern.compile("(^|/)(site|dist)-packages/");
    private static final Pattern NOT_RELATIVE = Pattern.compile("^(/|<|\\w+:)|(^|/)\\.\\.(/|$)");
    private static final Set<String> NO_SOURCES =
            Set.of("node_modules", "site-packages", "dist-packages", "__pycache__", "target", "build");

    /** Outside a checkout the folder may be a whole home folder, so the search stops at this depth. */
    private static final int DEPTH_OUTSIDE_GIT = 4;

    private final @Nullable Path root;
    private final boolean isCheckout;
    private final Map<SourceLine, SourceLine> located = new HashMap<>();
    private final Map<String, SourceFile> sources = new HashMap<>();
    private @Nullable Map<String, List<String>> pathsByFileName;

    private Repository(@Nullable Path root, boolean isCheckout) {
        this.root = root;
        this.isCheckout = isCheckout;
    }

    /** The Git checkout that holds a folder, or else the folder itself. */
    public static Repository around(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new OpcompatException(folder + ": is not a folder, so it cannot be the repository.");
        }
        Path start = folder.toAbsolutePath().normalize();
        for (Path parent = start; parent != null; parent = parent.getParent()) {
            if (Files.exists(parent.resolve(".git"))) {
                return new Repository(parent, true);
            }
        }
        return new Repository(start, false);
    }

    /** The same finding, with each source line that is found here given relative to the repository. */
    public Finding locate(Finding finding) {
        return new Finding(
                finding.kind(),
                finding.severity(),
                finding.operator(),
                finding.causedBy(),
                finding.chains(),
                finding.reason(),
                finding.advice(),
                locate(finding.occurrences()),
                finding.recipe(),
                finding.workShare());
    }

    public List<Occurrence> locate(List<Occurrence> places) {
        return places.stream()
                .map(place -> place.source() == null || root == null
                        ? place
                        : new Occurrence(
                                place.module(),
                                located.computeIfAbsent(place.source(), this::find),
                                place.nodes(),
                                place.caller() == null ? null : located.computeIfAbsent(place.caller(), this::find)))
                .toList();
    }

    /** Of places already located, the lines that a code host can mark; failing that, the program's own file. */
    public List<SourceLine> placesToMark(List<Occurrence> places, Path program) {
        List<SourceLine> lines = places.stream()
                .map(place -> place.caller() == null ? place.source() : place.caller())
                .filter(Objects::nonNull)
                .filter(line -> !NOT_RELATIVE.matcher(line.file()).find()
                        && !INSTALLED.matcher(line.file()).find())
                .map(line -> sources.containsKey(line.file())
                        ? sources.get(line.file()).asWritten(line)
                        : line)
                .distinct()
                .toList();
        if (!lines.isEmpty()) {
            return lines;
        }
        Path file = program.toAbsolutePath().normalize();
        String name = root != null && file.startsWith(root) ? relative(root, file) : ProgramFiles.lastName(file);
        return List.of(new SourceLine(name, 1, ""));
    }

    /** Among the files of that name, those whose path ends most like the recorded one are tried first. */
    private SourceLine find(SourceLine recorded) {
        String path = recorded.file();
        List<String> candidates =
                new ArrayList<>(pathsByFileName().getOrDefault(path.substring(path.lastIndexOf('/') + 1), List.of()));
        candidates.sort(Comparator.comparingInt((String each) -> -sharedEnding(each, path))
                .thenComparing(Comparator.naturalOrder()));
        boolean installed = INSTALLED.matcher(path).find();
        for (String candidate : candidates) {
            // The user's own package may have been installed for the export, but a library's utils.py is not theirs.
            Optional<SourceLine> line =
                    installed && sharedEnding(candidate, path) < 2 ? Optional.empty() : lineIn(candidate, recorded);
            if (line.isPresent()) {
                return line.get();
            }
        }
        // The line has been edited since the export, or its text was not recorded. Only the whole path is evidence.
        return candidates.stream()
                .filter(candidate -> !installed && ("/" + path).endsWith("/" + candidate))
                .findFirst()
                .map(candidate -> new SourceLine(candidate, recorded.line(), recorded.code()))
                .orElse(recorded);
    }

    private Optional<SourceLine> lineIn(String candidate, SourceLine recorded) {
        return sources.computeIfAbsent(
                        candidate, path -> new SourceFile(FileNames.resolve(Objects.requireNonNull(root), path)))
                .find(recorded)
                .map(number -> new SourceLine(candidate, number, recorded.code()));
    }

    private static int sharedEnding(String path, String other) {
        String[] these = path.split("/", -1);
        String[] those = other.split("/", -1);
        int shared = 0;
        while (shared < Math.min(these.length, those.length)
                && these[these.length - 1 - shared].equals(those[those.length - 1 - shared])) {
            shared++;
        }
        return shared;
    }

    private Map<String, List<String>> pathsByFileName() {
        if (pathsByFileName == null) {
            pathsByFileName = new HashMap<>();
            Path top = Objects.requireNonNull(root);
            try {
                Files.walkFileTree(
                        top,
                        Set.of(),
                        isCheckout ? Integer.MAX_VALUE : DEPTH_OUTSIDE_GIT,
                        new Index(top, pathsByFileName));
            } catch (IOException e) {
                // What was listed so far still helps, and the rest keeps its recorded paths.
            }
        }
        return pathsByFileName;
    }

    private static String relative(Path top, Path file) {
        return FileNames.text(top.relativize(file));
    }

    private static final class Index extends SimpleFileVisitor<Path> {
        private final Path top;
        private final Map<String, List<String>> paths;

        Index(Path top, Map<String, List<String>> paths) {
            this.top = top;
            this.paths = paths;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            String name = String.valueOf(folder.getFileName());
            boolean skipped = !folder.equals(top) && (name.startsWith(".") || NO_SOURCES.contains(name));
            return skipped ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = ProgramFiles.lastName(file);
            if (attributes.isRegularFile() && name.endsWith(".py")) {
                paths.computeIfAbsent(name, unused -> new ArrayList<>()).add(relative(top, file));
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFileFailed(Path file, IOException error) {
            return FileVisitResult.CONTINUE;
        }
    }
}
