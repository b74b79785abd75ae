package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts and verdicts of one program.
 *
 * @param file the path as it was given, with forward slashes
 * @param name the file's name, or its path within a given folder, without the extension unless that is {@code .pte}; {@code file:program} in an
 *     archive of several
 * @param customOperators the operators that must be registered before PyTorch can load the file
 * @param notes what the file holds that this release does not understand
 * @param warnings findings that hold on every backend
 * @param plan null unless the program is a method of a {@code .pte}
 */
public record ProgramReport(
        String file,
        String name,
        Provenance provenance,
        Weights weights,
        CallSignature signature,
        GraphCounts graph,
        List<Operator> customOperators,
        List<String> notes,
        List<Finding> warnings,
        List<Assessment> backends,
        @Nullable ExecutionPlan plan) {

    public ProgramReport {
        customOperators = List.copyOf(customOperators);
        notes = List.copyOf(notes);
        warnings = List.copyOf(warnings);
        backends = List.copyOf(backends);
    }
}
