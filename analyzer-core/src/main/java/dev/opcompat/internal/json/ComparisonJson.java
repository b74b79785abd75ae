package dev.opcompat.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.opcompat.Operator;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code diff}. The two lists of operators at the top level join those of all pairs. */
public record ComparisonJson(
        int formatVersion,
        boolean changed,
        Set<Operator> onlyInBefore,
        Set<Operator> onlyInAfter,
        List<Pair> programs,
        List<String> addedPrograms,
        List<String> removedPrograms,
        List<ProblemJson> problems,
        List<String> notes) {

    public static ComparisonJson of(Comparison comparison) {
        return new ComparisonJson(
                Json.FORMAT_VERSION,
                comparison.changed(),
                union(comparison, ProgramDiff::onlyInBefore),
                union(comparison, ProgramDiff::onlyInAfter),
                Json.each(comparison.pairs(), Pair::of),
                Json.each(comparison.added(), Snapshot::name),
                Json.each(comparison.removed(), Snapshot::name),
                ProblemJson.of(comparison.problems()),
                comparison.notes());
    }

    private static Set<Operator> union(Comparison comparison, Function<ProgramDiff, List<Operator>> side) {
        Set<Operator> operators = new TreeSet<>();
        comparison.pairs().forEach(pair -> operators.addAll(side.apply(pair)));
        return operators;
    }

    record Pair(
            String name,
            String nameBefore,
            boolean renamed,
            String before,
            String after,
            boolean changed,
            List<OnBackend> backends,
            List<Side> backendsWithoutBaseline,
            List<ChangedFinding> warnings,
            List<ChangedValue> signature,
            List<Operator> onlyInBefore,
            List<Operator> onlyInAfter,
            List<ChangedCount> changedCounts,
            List<ChangedWeights> weights,
            long bytesBefore,
            long bytesAfter) {

        static Pair of(ProgramDiff pair) {
            return new Pair(
                    pair.after().name(),
                    pair.before().name(),
                    pair.renamed(),
                    pair.before().file(),
                    pair.after().file(),
                    pair.changed(),
                    Json.each(pair.backends(), OnBackend::of),
                    Json.each(pair.withoutBaseline(), Side::of),
                    Json.each(pair.warnings(), ChangedFinding::of),
                    Json.each(pair.signature(), ChangedValue::of),
                    pair.onlyInBefore(),
                    pair.onlyInAfter(),
                    Json.each(pair.changedCounts(), ChangedCount::of),
                    Json.each(pair.weights(), ChangedWeights::of),
                    pair.before().totalBytes(),
                    pair.after().totalBytes());
        }
    }

    record OnBackend(
            Side before, Side after, boolean profileChanged, boolean verdictByProfile, List<ChangedFinding> findings) {
        static OnBackend of(BackendDiff diff) {
            return new OnBackend(
                    Side.of(diff.before()),
                    Side.of(diff.after()),
                    diff.profileChanged(),
                    diff.verdictByProfile(),
                    Json.each(diff.findings(), ChangedFinding::of));
        }
    }

    @JsonInclude(NON_NULL)
    record Side(
            String backend,
            String revision,
            String verdict,
            @Nullable Integer engines,
            @Nullable Double coverage) {
        static Side of(Snapshot.OnBackend backend) {
            Snapshot.Split split = backend.split();
            return new Side(
                    backend.backend(),
                    backend.revision(),
                    backend.verdict().id(),
                    split == null ? null : split.engines(),
                    split == null ? null : split.coverage());
        }
    }

    record ChangedFinding(
            String change,
            String id,
            Operator operator,
            String severity,
            int callsBefore,
            int callsAfter,
            boolean byProfile,
            @JsonInclude(NON_NULL) @Nullable FindingJson detail) {

        static ChangedFinding of(FindingChange change) {
            Snapshot.Entry finding = change.finding();
            return new ChangedFinding(
                    change.kind().id(),
                    finding.id(),
                    finding.operator(),
                    finding.severity().id(),
                    change.callsBefore(),
                    change.callsAfter(),
                    change.byProfile(),
                    finding.detail() == null ? null : FindingJson.of(finding.detail()));
        }
    }

    record ChangedValue(
            String id,
            String side,
            String path,
            @Nullable String before,
            @Nullable String after,
            boolean breaking,
            List<String> details) {

        static ChangedValue of(SignatureChange change) {
            return new ChangedValue(
                    change.id(),
                    change.side().id(),
                    change.path(),
                    change.before() == null ? null : change.before().summary(),
                    change.after() == null ? null : change.after().summary(),
                    change.breaking(),
                    change.details());
        }
    }

    record ChangedCount(Operator operator, int before, int after) {
        static ChangedCount of(ProgramDiff.CountChange change) {
            return new ChangedCount(change.operator(), change.before(), change.after());
        }
    }

    record ChangedWeights(
            String group, String dtype, long elementsBefore, long elementsAfter, long bytesBefore, long bytesAfter) {
        static ChangedWeights of(ProgramDiff.WeightChange change) {
            return new ChangedWeights(
                    change.group(),
                    change.dtype(),
                    change.elementsBefore(),
                    change.elementsAfter(),
                    change.bytesBefore(),
                    change.bytesAfter());
        }
    }
}
