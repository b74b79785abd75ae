package dev.opcompat.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.OutputRule;
import dev.opcompat.internal.io.OutputRule.Objection;
import dev.opcompat.internal.io.RealPaths;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The folder that a site is written to. A list in it names our files with their checksums, so that the next run replaces
 * or removes those and nothing else: not a user's file, and not one of ours that a user has since edited.
 */
final class OutputFolder {
    static final String LIST = ".opcompat-files";

    private static final String INDEX = "index.html";
    private static final String HEADER =
            "# The files that opcompat wrote here. It removes those that its next run does not write.\n";
    private static final Pattern ENTRY = Pattern.compile("([0-9a-f]{8}) (.+)");

    private static final String ADVICE =
            " Move it, write to another folder, or replace it with --force" + " (in Maven, -Dopcompat.force).";

    private final Path folder;
    private final OutputRule rule;
    private final boolean force;

    /** With {@code force}, it also replaces files that are not ours, as far as the rule allows. */
    OutputFolder(Path folder, OutputRule rule, boolean force) {
        this.folder = folder;
        this.rule = rule;
        this.force = force;
    }

    void replaceWith(Map<String, byte[]> files) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new OpcompatException(folder + " is not a folder, so the pages cannot be written there.");
        }
        Path list = folder.resolve(LIST);
        Map<String, Set<String>> earlier = listed();
        Map<Path, String> names = new LinkedHashMap<>();
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        StringBuilder entries = new StringBuilder();
        files.forEach((name, content) -> {
            names.put(FileNames.resolve(folder, name), name);
            entries.append(entry(Checksums.of(content), name));
        });
        // The list goes first and names both versions of each file, so that the next run knows an interrupted one's.
        Set<String> interim = new LinkedHashSet<>();
        earlier.forEach((name, checksums) -> checksums.forEach(checksum -> interim.add(entry(checksum, name))));
        entries.toString().lines().forEach(line -> interim.add(line + "\n"));
        byte[] finished = (HEADER + entries).getBytes(UTF_8);
        boolean same = interim.size() == files.size();
        contents.put(list, same ? finished : (HEADER + String.join("", interim)).getBytes(UTF_8));
        names.forEach((file, name) -> contents.put(file, files.get(name)));

        boolean unlistedSite = earlier.isEmpty() && SiteMarks.isOurs(INDEX, text(read(folder.resolve(INDEX))), false);
        rule.writeIn(folder, contents, file -> {
            String name = names.getOrDefault(file, LIST);
            byte[] present = read(file);
            boolean nothingIsLost = present.length == 0 || Arrays.equals(present, contents.get(file));
            return force || nothingIsLost
                    ? Optional.empty()
                    : objection(name, present, earlier.getOrDefault(name, Set.of()), unlistedSite);
        });
        earlier.keySet().removeAll(files.keySet());
        earlier.forEach(this::remove);
        rule.writeIn(folder, Map.of(list, finished), Objection.NONE);
    }

    /** The list decides about the files that it names, and their content about the others. */
    private Optional<String> objection(String name, byte[] present, Set<String> checksums, boolean unlistedSite) {
        if (!checksums.isEmpty()) {
            return isUnedited(present, checksums)
                    ? Optional.empty()
                    : Optional.of("has been changed since opcompat wrote it." + ADVICE);
        }
        boolean ours = name.equals(LIST)
                ? !Files.isSymbolicLink(folder.resolve(LIST))
                : SiteMarks.isOurs(name, text(present), unlistedSite);
        return ours ? Optional.empty() : Optional.of("was not written by opcompat." + ADVICE);
    }

    private static String entry(String checksum, String name) {
        return checksum + " " + name + "\n";
    }

    /** Git on Windows changes the line ends of a site that is committed, which is no edit. */
    private static boolean isUnedited(byte[] content, Set<String> checksums) {
        return checksums.contains(Checksums.of(content))
                || checksums.contains(Checksums.of(text(content).replace("\r\n", "\n")));
    }

    /** Checksums by name. A damaged line is passed over, which at worst leaves a stale page. */
    private Map<String, Set<String>> listed() {
        Map<String, Set<String>> listed = new TreeMap<>();
        text(read(folder.resolve(LIST)))
                .lines()
                .map(ENTRY::matcher)
                .filter(Matcher::matches)
                .forEach(entry -> listed.computeIfAbsent(entry.group(2), name -> new TreeSet<>())
                        .add(entry.group(1)));
        return listed;
    }

    /** Empty if there is no such file. */
    private static byte[] read(Path file) {
        Path target = RealPaths.of(file);
        try {
            return Files.isRegularFile(target) ? Files.readAllBytes(target) : new byte[0];
        } catch (IOException e) {
            throw IoErrors.cannotRead(file, e);
        }
    }

    private static String text(byte[] content) {
        return new String(content, UTF_8);
    }

    private void remove(String name, Set<String> checksums) {
        try {
            Path root = RealPaths.of(folder);
            Path file = FileNames.resolve(root, name);
            // The real path differs if the name has a link or a step upwards in it.
            if (file.startsWith(root)
                    && Files.isRegularFile(file)
                    && file.toRealPath().equals(file)
                    && !rule.isInput(file)
                    && isUnedited(read(file), checksums)) {
                Files.delete(file);
                removeEmptyFolders(file, root);
            }
        } catch (InvalidPathException notAFileName) {
            // No file of ours has such a name.
        } catch (IOException e) {
            throw new OpcompatException(
                    FileNames.resolve(folder, name) + ": this stale page cannot be removed: " + IoErrors.reason(e)
                            + ".",
                    e);
        }
    }

    private static void removeEmptyFolders(Path file, Path root) throws IOException {
        try {
            for (Path above = file.getParent(); above != null && !above.equals(root); above = above.getParent()) {
                Files.delete(above);
            }
        } catch (DirectoryNotEmptyException stillInUse) {
            // So are the folders above it.
        }
    }
}
