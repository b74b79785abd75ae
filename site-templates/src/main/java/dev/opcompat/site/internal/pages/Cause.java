package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Some calls in the user's code, and what every backend has against them.
 *
 * @param anchors what leads to the card beside its own id: its other findings, and each verdict whose first card it is
 */
public record Cause(List<String> anchors, FindingCard finding) {
    private static final int MOST_OPEN = 3;

    /** A warning comes before a fallback: it says that results may be wrong, and a fallback only that they are slow. */
    private static final List<Severity> URGENCY =
            List.of(Severity.BLOCKED, Severity.UNCERTAIN, Severity.WARNING, Severity.FALLBACK, Severity.INFO);

    /** Within a card, a finding that a recipe cures comes before one that is as bad and has none. */
    private static final Comparator<BackendFinding> WITHIN_A_CARD = Comparator.comparingInt(Cause::urgency)
            .thenComparing(each -> each.finding().recipe() == null);

    private static final Comparator<List<BackendFinding>> AMONG_CARDS = Comparator.comparingInt(
                    (List<BackendFinding> card) -> urgency(card.get(0)))
            .thenComparingDouble(card -> -weight(card));

    /** A warning that holds on every backend has a card to itself, which no choice of a backend hides. */
    private record Calls(Operator operator, List<Occurrence> places, boolean onEveryBackend) {}

    /** The most urgent first. */
    static List<Cause> of(List<BackendFinding> findings, FindingCards cards, Links links) {
        Map<Calls, List<BackendFinding>> byCalls = new LinkedHashMap<>();
        for (BackendFinding each : findings) {
            Calls calls = new Calls(
                    each.finding().operator(),
                    each.finding().occurrences(),
                    each.backend().isEmpty());
            byCalls.computeIfAbsent(calls, unused -> new ArrayList<>()).add(each);
        }
        byCalls.values().forEach(card -> card.sort(WITHIN_A_CARD));
        List<List<BackendFinding>> ordered =
                byCalls.values().stream().sorted(AMONG_CARDS).toList();
        Map<String, BackendFinding> firstOfBackend = new HashMap<>();
        ordered.stream()
                .flatMap(List::stream)
                .forEachOrdered(each -> firstOfBackend.merge(
                        each.backend(), each, (first, later) -> urgency(later) < urgency(first) ? later : first));

        List<Cause> causes = new ArrayList<>();
        for (List<BackendFinding> card : ordered) {
            List<String> anchors = new ArrayList<>();
            card.stream()
                    .filter(each -> each.equals(firstOfBackend.get(each.backend())))
                    .forEachOrdered(each -> anchors.add(BackendFinding.groupAnchor(each.backend(), links)));
            card.stream().skip(1).forEachOrdered(each -> anchors.add(each.anchor()));
            boolean isUrgent = urgency(card.get(0)) < URGENCY.indexOf(Severity.FALLBACK);
            boolean open = causes.isEmpty() || (isUrgent && causes.size() < MOST_OPEN);
            causes.add(new Cause(anchors, cards.of(card, open)));
        }
        return causes;
    }

    private static int urgency(BackendFinding finding) {
        return URGENCY.indexOf(finding.severity());
    }

    /** Of fallbacks, the most work that one keeps off its backend. Of others, how many are as bad as the worst. */
    private static double weight(List<BackendFinding> card) {
        Severity worst = card.get(0).severity();
        return worst == Severity.FALLBACK
                ? card.stream()
                        .mapToDouble(each -> each.finding().workShare())
                        .max()
                        .orElse(0)
                : (double)
                        card.stream().filter(each -> each.severity() == worst).count();
    }
}
