package dev.opcompat.site.internal.content;

import dev.opcompat.report.Comparison;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A change to a finding of one program.
 *
 * @param backends all on which it changed in the same way and, if for the worse, for the same reason; none for a warning
 */
record LocatedChange(String program, List<String> backends, FindingChange change) {
    /** Of the models that both sides have: regressions first, and the worst first. */
    static List<LocatedChange> in(Comparison comparison) {
        List<LocatedChange> changes = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            String name = pair.after().name();
            pair.backends()
                    .forEach(diff -> diff.findings()
                            .forEach(change -> changes.add(
                                    new LocatedChange(name, List.of(diff.after().backend()), change))));
            pair.warnings().forEach(change -> changes.add(new LocatedChange(name, List.of(), change)));
        }
        return merged(changes);
    }

    /** Every finding of the models that only the later side has, the worst first. */
    static List<LocatedChange> ofNewModels(Comparison comparison) {
        List<LocatedChange> changes = new ArrayList<>();
        for (Snapshot added : comparison.added()) {
            added.backends()
                    .forEach(on -> on.findings()
                            .forEach(each ->
                                    changes.add(new LocatedChange(added.name(), List.of(on.backend()), asNew(each)))));
            added.warnings().forEach(each -> changes.add(new LocatedChange(added.name(), List.of(), asNew(each))));
        }
        return merged(changes);
    }

    private static List<LocatedChange> merged(List<LocatedChange> changes) {
        Map<List<Object>, LocatedChange> alike = new LinkedHashMap<>();
        changes.forEach(each -> alike.merge(each.allButBackends(), each, LocatedChange::alsoOn));
        return alike.values().stream()
                .sorted(Comparator.comparing(
                                (LocatedChange each) -> !each.change().regression())
                        .thenComparing(each -> each.change().finding().severity(), Comparator.reverseOrder()))
                .toList();
    }

    private List<Object> allButBackends() {
        Snapshot.Entry finding = change.finding();
        Finding detail = finding.detail();
        return List.of(
                program,
                backends.isEmpty(),
                finding.id(),
                finding.severity(),
                change.kind(),
                change.callsBefore(),
                change.callsAfter(),
                change.byProfile(),
                detail == null ? List.of() : List.of(change.regression() ? detail.reason() : "", detail.occurrences()));
    }

    private LocatedChange alsoOn(LocatedChange other) {
        List<String> all = new ArrayList<>(backends);
        all.addAll(other.backends);
        return new LocatedChange(program, all, change);
    }

    private static FindingChange asNew(Snapshot.Entry finding) {
        return new FindingChange(FindingChange.Kind.NEW, finding, 0, finding.calls(), false);
    }
}
