package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Href;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a comparison says of each program of the report, by name. */
public final class Baselines {
    private final Map<String, ProgramDiff> pairs = new HashMap<>();

    public Baselines(@Nullable Comparison comparison) {
        if (comparison != null) {
            comparison.pairs().forEach(pair -> pairs.put(pair.after().name(), pair));
        }
    }

    boolean changed(String program) {
        ProgramDiff pair = pairs.get(program);
        return pair != null && pair.changed();
    }

    /** A verdict, with the baseline's if the model changed it. */
    Outcome outcome(String program, Assessment assessment, String target) {
        Verdict was = Stream.ofNullable(pairs.get(program))
                .flatMap(pair -> pair.backends().stream())
                .filter(diff -> diff.after().backend().equals(assessment.backend()) && diff.verdictByModel())
                .map(diff -> diff.before().verdict())
                .findFirst()
                .orElse(null);
        return Outcome.of(assessment, was, new Href(target));
    }
}
