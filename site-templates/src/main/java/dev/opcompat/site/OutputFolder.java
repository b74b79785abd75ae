package dev.opcompat.site;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.OutputFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The folder that a site is written to. A list in it names our files with their checksums, so that the next run can
 * remove the stale ones and nothing else: not a user's file, and not one of ours that a user has since edited.
 */
final class OutputFolder {
    static final String LIST = ".opcompat-files";

    private static final String HEADER =
            "# The files that opcompat wrote here. It removes those that its next run does not write.\n";
    private static final Pattern ENTRY = Pattern.compile("([0-9a-f]{8}) (.+)");

    private final Path folder;

    OutputFolder(Path folder) {
        this.folder = folder;
    }

    void replaceWith(Map<String, byte[]> files) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new OpcompatException(folder + " is not a folder, so the pages cannot be written there.");
        }
        Map<String, String> stale = listed();
        stale.keySet().removeAll(files.keySet());

        Map<Path, byte[]> contents = new LinkedHashMap<>();
        StringBuilder list = new StringBuilder(HEADER);
        files.forEach((name, content) -> {
            contents.put(FileNames.resolve(folder, name), content);
            list.append(Checksums.of(content)).append(' ').append(name).append('\n');
        });
        // Stale files stay listed until they are gone, so that the next run finishes what an interrupted one began.
        StringBuilder interim = new StringBuilder(list);
        stale.forEach((name, checksum) ->
                interim.append(checksum).append(' ').append(name).append('\n'));
        contents.put(folder.resolve(LIST), interim.toString().getBytes(StandardCharsets.UTF_8));
        OutputFiles.writeAll(contents);
        stale.forEach(this::remove);
        OutputFiles.write(folder.resolve(LIST), list.toString());
    }

    /** Checksums by name. A damaged line is passed over, which at worst leaves a stale page. */
    private Map<String, String> listed() {
        Map<String, String> listed = new TreeMap<>();
        Path list = folder.resolve(LIST);
        if (Files.isRegularFile(list)) {
            try {
                new String(Files.readAllBytes(list), StandardCharsets.UTF_8)
                        .lines()
                        .map(ENTRY::matcher)
                        .filter(Matcher::matches)
                        .forEach(entry -> listed.put(entry.group(2), entry.group(1)));
            } catch (IOException e) {
                throw new OpcompatException(list + ": cannot be read: " + IoErrors.reason(e) + ".", e);
            }
        }
        return listed;
    }

    private void remove(String name, String checksum) {
        try {
            Path root = folder.toRealPath();
            Path file = FileNames.resolve(root, name);
            // The real path differs if the name has a link or a step upwards in it.
            if (file.startsWith(root)
                    && Files.isRegularFile(file)
                    && file.toRealPath().equals(file)
                    && Checksums.of(Files.readAllBytes(file)).equals(checksum)) {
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
