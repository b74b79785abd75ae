package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The JSON of {@code diff}. */
public final class ComparisonJson {
    private ComparisonJson() {}

    /** The two lists of operators at the top level join those of all pairs. */
    public static JsonObject of(Comparison comparison) {
        return new JsonObject()
                .put("formatVersion", ReportJson.FORMAT_VERSION)
                .put("changed", comparison.changed())
                .put("onlyInBefore", union(comparison, ProgramDiff::onlyInBefore))
                .put("onlyInAfter", union(comparison, ProgramDiff::onlyInAfter))
                .put("programs", comparison.pairs(), ComparisonJson::pair)
                .put("addedPrograms", comparison.added(), Snapshot::name)
                .put("removedPrograms", comparison.removed(), Snapshot::name)
                .put("problems", comparison.problems(), ReportJson::problem);
    }

    private static Set<Operator> union(Comparison comparison, Function<ProgramDiff, List<Operator>> side) {
        Set<Operator> operators = new TreeSet<>();
        comparison.pairs().forEach(pair -> operators.addAll(side.apply(pair)));
        return operators;
    }

    private static JsonObject pair(ProgramDiff pair) {
        return new JsonObject()
                .put("name", pair.after().name())
                .put("before", pair.before().file())
                .put("after", pair.after().file())
                .put("changed", pair.changed())
                .put("backends", pair.backends(), ComparisonJson::backend)
                .put("backendsWithoutBaseline", pair.withoutBaseline(), ComparisonJson::side)
                .put("warnings", pair.warnings(), ComparisonJson::finding)
                .put("signature", pair.signature(), ComparisonJson::signature)
                .put("onlyInBefore", pair.onlyInBefore())
                .put("onlyInAfter", pair.onlyInAfter())
                .put("changedCounts", pair.changedCounts(), ComparisonJson::countChange)
                .put("weights", pair.weights(), ComparisonJson::weights);
    }

    private static JsonObject backend(BackendDiff diff) {
        return new JsonObject()
                .put("before", side(diff.before()))
                .put("after", side(diff.after()))
                .put("profileChanged", diff.profileChanged())
                .put("verdictByProfile", diff.verdictByProfile())
                .put("findings", diff.findings(), ComparisonJson::finding);
    }

    private static JsonObject side(Snapshot.OnBackend backend) {
        JsonObject json = new JsonObject()
                .put("backend", backend.backend())
                .put("revision", backend.revision())
                .put("verdict", backend.verdict().id());
        Snapshot.Split split = backend.split();
        return split == null ? json : json.put("engines", split.engines()).put("coverage", split.coverage());
    }

    private static JsonObject finding(FindingChange change) {
        Finding detail = change.finding().detail();
        return new JsonObject()
                .put("change", change.kind().id())
                .put("id", change.finding().id())
                .put("operator", change.finding().operator())
                .put("severity", change.finding().severity().id())
                .put("callsBefore", change.callsBefore())
                .put("callsAfter", change.callsAfter())
                .put("byProfile", change.byProfile())
                .putIfPresent("detail", detail == null ? null : ReportJson.finding(detail));
    }

    private static JsonObject signature(SignatureChange change) {
        return new JsonObject()
                .put("id", change.id())
                .put("side", change.side().id())
                .put("path", change.path())
                .put("before", change.before() == null ? null : change.before().summary())
                .put("after", change.after() == null ? null : change.after().summary())
                .put("breaking", change.breaking())
                .put("details", change.details());
    }

    private static JsonObject countChange(ProgramDiff.CountChange change) {
        return new JsonObject()
                .put("operator", change.operator())
                .put("before", change.before())
                .put("after", change.after());
    }

    private static JsonObject weights(ProgramDiff.WeightChange change) {
        return new JsonObject()
                .put("group", change.group())
                .put("dtype", change.dtype())
                .put("elementsBefore", change.elementsBefore())
                .put("elementsAfter", change.elementsAfter())
                .put("bytesBefore", change.bytesBefore())
                .put("bytesAfter", change.bytesAfter());
    }
}
