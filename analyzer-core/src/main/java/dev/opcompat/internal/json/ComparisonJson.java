package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The JSON of {@code diff}. */
public final class ComparisonJson {
    private ComparisonJson() {}

    /** The two lists at the top level join those of all pairs. */
    public static JsonObject of(Comparison comparison) {
        return new JsonObject()
                .put("formatVersion", ReportJson.FORMAT_VERSION)
                .put("onlyInBefore", union(comparison, ProgramDiff::onlyInBefore))
                .put("onlyInAfter", union(comparison, ProgramDiff::onlyInAfter))
                .put("programs", comparison.pairs(), ComparisonJson::pair)
                .put("addedPrograms", comparison.added(), ProgramReport::name)
                .put("removedPrograms", comparison.removed(), ProgramReport::name)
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
                .put("onlyInBefore", pair.onlyInBefore())
                .put("onlyInAfter", pair.onlyInAfter())
                .put("changedCounts", pair.changedCounts(), ComparisonJson::countChange);
    }

    private static JsonObject countChange(ProgramDiff.CountChange change) {
        return new JsonObject()
                .put("operator", change.operator())
                .put("before", change.before())
                .put("after", change.after());
    }
}
