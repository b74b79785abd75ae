package dev.opcompat.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A user's folder, in which commands run. In a command, a word that starts with {@code ./} is a path within it. */
record Workspace(Path folder) {
    /** Two real versions of a model, of which the second calls cummax. */
    static final Path V1 = Path.of("../examples/src/baseline/keyword_spotter.pt2");

    static final Path V2 = Path.of("../examples/src/main/models/keyword_spotter.pt2");

    /** What a command printed, with paths relative to the folder. */
    record Run(int exit, String out, String err) {}

    Run run(String command) {
        String[] args = Stream.of(command.split(" +", -1))
                .map(word -> word.replaceFirst("^(@?)\\./", "$1" + prefix().replace("\\", "\\\\")))
                .toArray(String[]::new);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(new PrintWriter(out), new PrintWriter(err), args);
        return new Run(
                exit, out.toString().replace(prefix(), ""), err.toString().replace(prefix(), ""));
    }

    private String prefix() {
        return folder + "/";
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) throws IOException {
        Files.writeString(withFolder(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(path(name));
    }

    void copy(Path from, String name) throws IOException {
        Files.copy(from, withFolder(name), StandardCopyOption.REPLACE_EXISTING);
    }

    void link(String name, String target) throws IOException {
        Files.createSymbolicLink(withFolder(name), path(target));
    }

    private Path withFolder(String name) throws IOException {
        Files.createDirectories(path(name).getParent());
        return path(name);
    }

    /** The content of each file and the target of each link, by path. */
    Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.filter(path -> !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .forEach(path -> contents.put(path, contentOf(path)));
        }
        return contents;
    }

    private static String contentOf(Path path) {
        try {
            return Files.isSymbolicLink(path)
                    ? "-> " + Files.readSymbolicLink(path)
                    : Files.readString(path, ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
