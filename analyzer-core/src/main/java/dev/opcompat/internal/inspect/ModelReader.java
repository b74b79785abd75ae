package dev.opcompat.internal.inspect;

import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.io.FileKind;
import dev.opcompat.report.ProgramReport;
import java.nio.file.Path;
import java.util.List;

/** Reads one format. Nothing after reading asks what a file's format was. */
public interface ModelReader {
    /**
     * One program of a file.
     *
     * @param facts with no warnings and no assessments yet
     */
    record Model(ProgramReport facts, ModelGraph graph) {}

    /** The reader for a file. That of {@code .pt2} files also says what is wrong with a file that is no model. */
    static ModelReader of(Path file) {
        return switch (FileKind.meantBy(file)) {
            case EXECUTORCH -> new PteModels();
            case ONNX -> new OnnxModels();
            default -> new Pt2Models();
        };
    }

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
