package dev.opcompat.codegen.internal;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.Heap;
import java.nio.file.Path;
import java.util.function.Function;

/** Reads .pt2 and .pte files for a generator. */
public final class ModelFiles {
    private ModelFiles() {}

    /**
     * Applies a reader, whose own messages do not say which file they mean.
     *
     * @throws OpcompatException naming the file, if the reader refuses it or it does not fit in memory
     */
    public static <T> T read(Path file, Function<Path, T> reader) {
        try {
            return Heap.guard(() -> reader.apply(file));
        } catch (OpcompatException e) {
            throw new OpcompatException(FileNames.text(file) + ": " + e.getMessage(), e);
        }
    }
}
