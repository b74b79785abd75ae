package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.SourceLine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A finding, with every place where it occurs. */
record FindingJson(
        String id,
        String kind,
        String severity,
        Operator operator,
        List<Operator> causedBy,
        List<List<Operator>> chains,
        String reason,
        List<String> advice,
        int calls,
        List<Place> occurrences,
        @Nullable Recipe recipe,
        double workShare) {

    static FindingJson of(Finding finding) {
        return new FindingJson(
                finding.id(),
                finding.kind().id(),
                finding.severity().id(),
                finding.operator(),
                finding.causedBy(),
                finding.chains(),
                finding.reason(),
                finding.advice(),
                finding.calls(),
                Json.each(finding.occurrences(), Place::of),
                finding.recipe(),
                finding.workShare());
    }

    record Place(
            String module,
            @Nullable Source source,
            List<String> nodes,
            @Nullable Source caller) {
        static Place of(Occurrence occurrence) {
            return new Place(
                    occurrence.module(),
                    Source.of(occurrence.source()),
                    occurrence.nodes(),
                    Source.of(occurrence.caller()));
        }
    }

    record Source(String file, int line, String code) {
        static @Nullable Source of(@Nullable SourceLine source) {
            return source == null ? null : new Source(source.file(), source.line(), source.code());
        }
    }
}
