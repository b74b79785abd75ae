package dev.opcompat.internal.assess;

import dev.opcompat.internal.excerpt.ExcerptCutter;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Severity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Gives one program's findings their excerpts. Each is cut while its lowered graph is at hand, so that no graph is kept,
 * and none is lowered twice.
 */
public final class Excerpts {
    /** Of one backend's findings, the worst so many get one. That bounds a report's memory, and the size of a page. */
    private static final int MOST = 30;

    private final Assessor assessor;
    /** By profile, then by finding. */
    private final Map<String, Map<String, Excerpt>> cut = new ConcurrentHashMap<>();

    public Excerpts(Assessor assessor) {
        this.assessor = assessor;
    }

    /** As {@link Assessor#lower}. Call it before any profile is assessed, as advice would lower the others unseen. */
    public LoweredGraph lower(Conversion conversion) {
        LoweredGraph lowered = assessor.lower(conversion);
        if (conversion.lowers() && !conversion.assumeDynamicShapes()) {
            cut.put(conversion.profile().id(), cutFrom(lowered));
        }
        return lowered;
    }

    private static Map<String, Excerpt> cutFrom(LoweredGraph lowered) {
        List<FindingDraft> drafts = FindingDraft.of(lowered.diagnostics()).stream()
                .filter(draft -> draft.severity().compareTo(Severity.WARNING) > 0)
                .sorted(Comparator.comparing(FindingDraft::severity).reversed())
                .limit(MOST)
                .toList();
        Map<String, Excerpt> byFinding = new HashMap<>();
        if (!drafts.isEmpty()) {
            ExcerptCutter cutter = new ExcerptCutter(
                    lowered, drafts.stream().map(Excerpts::firstCall).collect(Collectors.toSet()));
            for (FindingDraft draft : drafts) {
                cutter.around(firstCall(draft), draft.refusals(), draft.severity())
                        .ifPresent(excerpt -> byFinding.put(draft.kind().id() + ":" + draft.operator(), excerpt));
            }
        }
        return byFinding;
    }

    private static SavedCall firstCall(FindingDraft draft) {
        return draft.calls().iterator().next();
    }

    /** The same assessment, with an excerpt in each finding that has one. */
    public Assessment addedTo(Assessment plain) {
        Map<String, Excerpt> byFinding = cut.getOrDefault(plain.backend(), Map.of());
        return new Assessment(
                plain.backend(),
                plain.revision(),
                plain.verdict(),
                plain.findings().stream()
                        .map(finding -> with(finding, byFinding.get(finding.id())))
                        .toList(),
                plain.dispatchFailures(),
                plain.partition(),
                plain.scope(),
                plain.workOnBackend());
    }

    private static Finding with(Finding plain, @Nullable Excerpt excerpt) {
        return new Finding(
                plain.kind(),
                plain.severity(),
                plain.operator(),
                plain.causedBy(),
                plain.chains(),
                plain.reason(),
                plain.advice(),
                plain.occurrences(),
                plain.recipe(),
                plain.workShare(),
                excerpt);
    }
}
