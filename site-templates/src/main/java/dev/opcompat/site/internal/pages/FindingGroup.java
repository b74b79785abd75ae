package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Findings under one heading, which the anchor leads to. */
public record FindingGroup(String id, Line title, List<FindingCard> findings) {
    private static final int MOST_OPEN = 3;

    /** The warnings, then each backend that has findings, the worst first. */
    static List<FindingGroup> of(ProgramReport program, Links links, SourceLinks sources) {
        List<FindingGroup> groups = new ArrayList<>();
        if (!program.warnings().isEmpty()) {
            List<FindingCard> cards = cards("", program.warnings(), new HashSet<>(), links, sources);
            groups.add(new FindingGroup("warnings", Line.of("On every backend"), cards));
        }
        Set<Operator> unfolded = new HashSet<>();
        program.backends().stream()
                .filter(on -> !on.findings().isEmpty())
                .sorted(Comparator.comparing(Assessment::verdict).reversed())
                .forEachOrdered(on -> groups.add(new FindingGroup(
                        links.verdictAnchor(on.backend()),
                        Line.of(on.backend() + " ").plus(VerdictContent.verdict(on.verdict())),
                        cards(on.backend(), on.findings(), unfolded, links, sources))));
        return groups;
    }

    /** The first few operators start unfolded, each once: one often stops several backends at the same line. */
    private static List<FindingCard> cards(
            String backend, List<Finding> findings, Set<Operator> unfolded, Links links, SourceLinks sources) {
        List<FindingCard> cards = new ArrayList<>();
        Map<String, Integer> uses = new HashMap<>();
        for (Finding finding : findings) {
            String anchor = links.findingAnchor(backend, finding);
            int use = uses.merge(anchor, 1, Integer::sum);
            boolean open = unfolded.size() < MOST_OPEN && unfolded.add(finding.operator());
            cards.add(FindingCard.of(finding, use == 1 ? anchor : anchor + "." + use, open, links, sources));
        }
        return cards;
    }
}
