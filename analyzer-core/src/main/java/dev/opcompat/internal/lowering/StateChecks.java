package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.graph.SavedValue;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;
import java.util.function.Consumer;

/** Checks of the tensors that a program keeps from run to run. */
final class StateChecks {
    private StateChecks() {}

    static void mutatedConstants(Inspection inspection) {
        forEachWriter(
                inspection,
                Signature.InputRole.CONSTANT,
                writer -> inspection.refuse(
                        writer,
                        FindingKind.MUTATED_CONSTANT,
                        "It changes a tensor that was saved as a constant, since it is neither a parameter nor a buffer of the"
                                + " module. Lowering refuses that.",
                        "Register the tensor with register_buffer. If it is in a cache object of a library, export with"
                                + " strict=True, which makes such tensors buffers."));
    }

    /** The settings say what the backend loses of such a buffer, and what to do about that. */
    static void updatedBuffers(Inspection inspection) {
        StageSettings.Check settings = inspection.settings();
        forEachWriter(
                inspection,
                Signature.InputRole.BUFFER,
                writer -> inspection.report(
                        writer,
                        FindingKind.LOST_STATE,
                        Severity.WARNING,
                        false,
                        "It updates a buffer. " + settings.reason(),
                        settings.advice()));
    }

    private static void forEachWriter(Inspection inspection, Signature.InputRole role, Consumer<SavedCall> action) {
        List<SavedValue> inputs = inspection.model().functional().inputs();
        inspection.model().writers().forEach((input, writers) -> {
            if (inputs.get(input).role() == role) {
                writers.forEach(action);
            }
        });
    }
}
