package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One backend's findings under a heading, which the anchor leads to. */
public record FindingGroup(String id, Line title, List<FindingCard> findings) {
    private static final int MOST_OPEN = 3;

    /** The warnings, then each backend that has findings, the worst first. */
    static List<FindingGroup> of(
            ProgramReport program, List<BackendFinding> findings, FindingCards cards, Links links) {
        Map<String, Line> titles = new LinkedHashMap<>(Map.of("", Line.of("On every backend")));
        program.backends().stream()
                .sorted(Comparator.comparing(Assessment::verdict).reversed())
                .forEachOrdered(on -> titles.put(
                        on.backend(),
                        Line.of(on.backend() + " ").plus(VerdictLabel.of(on).line())));
        List<FindingGroup> groups = new ArrayList<>();
        // The first few operators start unfolded, each once: one often stops several backends at the same line.
        Set<Operator> unfolded = new HashSet<>();
        titles.forEach((backend, title) -> {
            List<FindingCard> its = new ArrayList<>();
            for (BackendFinding each : findings) {
                if (each.backend().equals(backend)) {
                    boolean open = unfolded.size() < MOST_OPEN
                            && unfolded.add(each.finding().operator());
                    its.add(cards.of(List.of(each), open));
                }
            }
            if (!its.isEmpty()) {
                groups.add(new FindingGroup(BackendFinding.groupAnchor(backend, links), title, its));
            }
        });
        return groups;
    }
}
