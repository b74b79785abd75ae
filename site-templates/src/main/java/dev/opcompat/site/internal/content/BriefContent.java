package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A program on a screen or two. An operator appears once, whichever backends refuse it, and small fallbacks share a line. */
public final class BriefContent {
    /** A fallback with less of the program's work is only named. */
    private static final double NOTABLE_SHARE = 0.01;

    private static final int MOST_NOTABLE = 3;
    private static final int MOST_NAMED = 4;
    private static final int MOST_ADVICE = 3;
    private static final int MOST_PLACES = 2;

    private record OnBackend(String backend, Finding finding) {}

    private BriefContent() {}

    public static List<Block> of(ProgramReport program) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading(1, program.name()));
        blocks.addAll(ProgramContent.notes(program));
        blocks.addAll(VerdictContent.verdicts(program));
        Map<Operator, List<OnBackend>> byOperator = new LinkedHashMap<>();
        program.warnings().forEach(warning -> add(new OnBackend("", warning), byOperator));
        List<Line> folded = new ArrayList<>();
        for (Assessment on : program.backends()) {
            List<Finding> small = new ArrayList<>();
            int notable = 0;
            for (Finding finding : on.findings()) {
                boolean isShown = finding.severity() != Severity.FALLBACK
                        || (on.verdict() != Verdict.BLOCKED
                                && finding.workShare() >= NOTABLE_SHARE
                                && notable++ < MOST_NOTABLE);
                if (isShown) {
                    add(new OnBackend(on.backend(), finding), byOperator);
                } else {
                    small.add(finding);
                }
            }
            if (!small.isEmpty()) {
                folded.add(fallbacks(on, small));
            }
        }
        byOperator.values().stream()
                .sorted(Comparator.comparing(BriefContent::worst).reversed())
                .forEachOrdered(group -> blocks.addAll(cause(group)));
        if (!folded.isEmpty()) {
            blocks.add(new Block.Heading(3, byOperator.isEmpty() ? "Fallbacks" : "Other fallbacks"));
            blocks.add(new Block.Bullets(folded));
        }
        if (!folded.isEmpty() || !byOperator.isEmpty()) {
            blocks.add(new Block.Paragraph(Line.of("--all prints each finding in full.")));
        }
        blocks.add(new Block.Heading(2, "Program"));
        blocks.addAll(ProgramContent.summary(program));
        return blocks;
    }

    private static void add(OnBackend finding, Map<Operator, List<OnBackend>> to) {
        to.computeIfAbsent(finding.finding().operator(), unused -> new ArrayList<>())
                .add(finding);
    }

    private static Severity worst(List<OnBackend> group) {
        return Collections.max(
                group.stream().map(each -> each.finding().severity()).toList());
    }

    /** The places, then each reason and each piece of advice once, with the backends that it is for. */
    private static List<Block> cause(List<OnBackend> group) {
        Severity worst = worst(group);
        Finding widest = Collections.max(
                group.stream().map(OnBackend::finding).toList(), Comparator.comparingInt(Finding::calls));
        Line title = VerdictContent.severity(worst)
                .text(" ")
                .plus(Subjects.of(widest.operator()))
                .text(" ("
                        + (worst == Severity.FALLBACK
                                ? VerdictContent.extent(widest)
                                : Subjects.counted(widest.calls(), widest.operator()))
                        + ")");
        List<Line> items = new ArrayList<>();
        widest.occurrences().stream().limit(MOST_PLACES).forEach(place -> items.add(Places.at(place)));
        if (widest.occurrences().size() > MOST_PLACES) {
            items.add(Line.of("And " + Numbers.counted(widest.occurrences().size() - MOST_PLACES, "more place") + "."));
        }
        Map<String, Set<String>> reasons = new LinkedHashMap<>();
        Map<String, Set<String>> advice = new LinkedHashMap<>();
        Map<Severity, Set<String>> lesser = new TreeMap<>(Comparator.reverseOrder());
        for (OnBackend each : group) {
            String backend = each.backend().split("@", -1)[0];
            if (worst == Severity.BLOCKED && each.finding().severity() != worst) {
                lesser.computeIfAbsent(each.finding().severity(), unused -> new LinkedHashSet<>())
                        .add(backend);
                continue;
            }
            reasons.computeIfAbsent(each.finding().reason(), unused -> new LinkedHashSet<>())
                    .add(backend);
            // The first is the one to try first.
            each.finding().advice().stream()
                    .limit(group.size() == 1 ? MOST_ADVICE : 1)
                    .forEach(text -> advice.computeIfAbsent(text, unused -> new LinkedHashSet<>())
                            .add(backend));
        }
        long backends =
                reasons.values().stream().flatMap(Set::stream).distinct().count();
        reasons.forEach((text, on) -> items.add(Line.of(label(on) + text)));
        advice.forEach((text, on) -> items.add(Line.of(on.size() == backends ? text : "For " + label(on) + text)));
        lesser.forEach((severity, on) -> items.add(Line.of(label(on) + severity.id() + ", which --all explains.")));
        return List.of(new Block.Heading(3, title), new Block.Bullets(items));
    }

    private static String label(Set<String> backends) {
        String names = backends.stream().filter(name -> !name.isEmpty()).collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : names + ": ";
    }

    private static Line fallbacks(Assessment on, List<Finding> findings) {
        int calls = findings.stream().mapToInt(Finding::calls).sum();
        double share = findings.stream().mapToDouble(Finding::workShare).sum();
        return Line.of(on.backend() + ": " + Numbers.counted(calls, "call") + " of ")
                .plus(Line.someCodes(
                        findings.stream().map(Finding::operator).distinct().toList(), MOST_NAMED))
                .text(
                        on.workOnBackend() == null
                                ? "."
                                : ", with " + Numbers.percent(Math.min(1, share)) + " of the work.");
    }
}
