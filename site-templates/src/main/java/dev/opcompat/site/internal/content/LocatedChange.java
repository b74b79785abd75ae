package dev.opcompat.site.internal.content;

import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A change to a finding, with its program and its backend, which is empty for a warning. */
record LocatedChange(String program, String backend, FindingChange change) {
    /** Regressions first, and the worst first. Every finding of an added model is new. */
    static List<LocatedChange> in(Comparison comparison) {
        List<LocatedChange> changes = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            String name = pair.after().name();
            for (BackendDiff diff : pair.backends()) {
                diff.findings()
                        .forEach(change ->
                                changes.add(new LocatedChange(name, diff.after().backend(), change)));
            }
            pair.warnings().forEach(change -> changes.add(new LocatedChange(name, "", change)));
        }
        for (Snapshot added : comparison.added()) {
            for (Snapshot.OnBackend backend : added.backends()) {
                backend.findings()
                        .forEach(each -> changes.add(new LocatedChange(added.name(), backend.backend(), asNew(each))));
            }
            added.warnings().forEach(warning -> changes.add(new LocatedChange(added.name(), "", asNew(warning))));
        }
        changes.sort(Comparator.comparing((LocatedChange each) -> !each.change().regression())
                .thenComparing(each -> each.change().finding().severity(), Comparator.reverseOrder()));
        return changes;
    }

    private static FindingChange asNew(Snapshot.Entry finding) {
        return new FindingChange(FindingChange.Kind.NEW, finding, 0, finding.calls(), false);
    }
}
