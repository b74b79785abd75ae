package dev.opcompat.internal.inspect;

import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.report.ProgramReport;
import java.nio.file.Path;
import java.util.List;

/** Reads one format. Nothing after reading asks what a file's format was. */
public interface ModelReader {
    /** In the order in which they are asked. The last takes any file, and says what is wrong with one that is not its. */
    List<ModelReader> ALL = List.of(new PteModels(), new OnnxModels(), new Pt2Models());

    /**
     * One program of a file.
     *
     * @param facts with no warnings and no assessments yet
     */
    record Model(ProgramReport facts, ModelGraph graph) {}

    /** The reader that takes the file. */
    static ModelReader of(Path file) {
        return ALL.stream().filter(reader -> reader.takes(file)).findFirst().orElseThrow();
    }

    boolean takes(Path file);

    /**
     * Reads a file.
     *
     * @param label how reports name the file
     * @param name how they name its program, if it has only one
     * @throws OpcompatException if it cannot be read
     */
    List<Model> read(Path file, String label, String name);

    /** What to say if none of the chosen backends judges this format. */
    String unjudged();
}
