package dev.opcompat.codegen;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

/** A folder for a test's input files. */
public abstract class Workspace {
    @TempDir
    protected Path folder;

    protected Path write(String name, String text) {
        try {
            return Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One of the programs that the reader's tests use. */
    protected static Path program(String name) {
        return Path.of("../analyzer-core/src/test/resources/programs/torch-2.13", name + ".pt2");
    }
}
