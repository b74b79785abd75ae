package dev.opcompat.internal.program;

import dev.opcompat.report.Provenance;
import java.util.List;

/**
 * One exported graph with its signature and weight metadata.
 *
 * @param name its name inside the archive, usually {@code model}
 * @param notes what the reader did not understand, in sentences for the user
 */
public record Program(String name, Graph graph, Signature signature, Provenance provenance, List<String> notes) {
    public Program {
        notes = List.copyOf(notes);
    }
}
