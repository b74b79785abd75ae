package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Finding;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A finding, with the backend that it is of.
 *
 * @param backend its id; empty for a warning that holds on every backend
 * @param anchor stays the same from run to run
 */
record BackendFinding(String backend, Finding finding, String anchor) {
    /** The warnings, then each backend's findings. */
    static List<BackendFinding> allOf(ProgramReport program, Links links) {
        List<BackendFinding> all = new ArrayList<>(of("", program.warnings(), links));
        program.backends().forEach(on -> all.addAll(of(on.backend(), on.findings(), links)));
        return all;
    }

    private static List<BackendFinding> of(String backend, List<Finding> findings, Links links) {
        List<BackendFinding> anchored = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        for (Finding finding : findings) {
            String anchor = links.findingAnchor(backend, finding);
            int use = uses.merge(anchor, 1, Integer::sum);
            anchored.add(new BackendFinding(backend, finding, use == 1 ? anchor : anchor + "." + use));
        }
        return anchored;
    }

    Severity severity() {
        return finding.severity();
    }

    /** What leads to all the findings of a backend. */
    static String groupAnchor(String backend, Links links) {
        return backend.isEmpty() ? "warnings" : links.verdictAnchor(backend);
    }
}
