package dev.opcompat.internal.gate;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** The concerns that only a baseline reveals: models that came, went or were renamed, and changes that break callers. */
final class Changes {
    private static final String RENAMED = "model-renamed";
    private static final String REMOVED = "model-removed";
    private static final String UNPAIRED = "model-unpaired";

    /** The kinds of id, each of which is followed by the name of a model or the path of a value. */
    static final List<String> KINDS =
            List.of("input-changed", "output-changed", "input-renamed", "output-renamed", RENAMED, REMOVED, UNPAIRED);

    private Changes() {}

    static List<Concern> in(ProgramDiff diff) {
        List<Concern> concerns = new ArrayList<>();
        if (diff.renamed()) {
            concerns.add(concern(
                    RENAMED + ":" + diff.after().name(),
                    Severity.WARNING,
                    "The baseline has no model of this name, so it was compared with "
                            + quote(diff.before().name()) + ".",
                    "If that is its former name, rename the file in the baseline too."));
        }
        diff.signature().stream().filter(SignatureChange::breaking).forEach(change -> concerns.add(breaking(change)));
        return concerns;
    }

    /** Only a warning: the export may have failed quietly, but the user may also be checking only some models. */
    static Concern removed(Snapshot model) {
        return concern(
                REMOVED + ":" + model.name(),
                Severity.WARNING,
                "It is in the baseline, but not among the models that were checked.",
                "Export it again, or, if it is gone for good, take it out of the baseline.");
    }

    static Concern unpaired(Snapshot model) {
        return concern(
                UNPAIRED + ":" + model.name(),
                Severity.INFO,
                "It is not in the baseline, so all of its findings count as new, and its inputs, outputs and size"
                        + " were compared with nothing.",
                "Take a snapshot of it.");
    }

    private static Concern breaking(SignatureChange change) {
        String side = change.side().id();
        String details = String.join("; ", change.details());
        if (!change.renamed()) {
            String message = "The " + side + " changed in a way that breaks callers: " + details + ".";
            return new Concern(change.id(), Severity.BLOCKED, "", message, List.of(), List.of());
        }
        // Many apps fetch outputs by position, and the name of one changes with the call that computes it.
        boolean input = change.side() == SignatureChange.Side.INPUT;
        return concern(
                change.id(),
                input ? Severity.BLOCKED : Severity.UNCERTAIN,
                "The " + side + " " + details + ".",
                "If your export sets the names, as " + side + "_names does in torch.onnx.export"
                        + (input ? "" : ", or your app fetches outputs by position") + ", accept " + side
                        + "-renamed as a whole.");
    }

    private static Concern concern(String id, Severity severity, String message, String advice) {
        return new Concern(id, severity, "", message, List.of(advice), List.of());
    }
}
