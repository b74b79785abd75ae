package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.Subjects;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Ranks operators by the number of models that they hold back: blockers first, then doubts, then fallbacks. */
final class Blockers {
    private static final int MOST_ROWS = 10;
    private static final int MOST_MODELS = 3;

    private final Operator operator;
    private final Severity severity;
    private final Set<String> backends = new HashSet<>();
    /** A link to each model's first such finding. */
    private final Map<String, Line> models = new LinkedHashMap<>();

    private int verdictsItDecides;

    private Blockers(Operator operator, Severity severity) {
        this.operator = operator;
        this.severity = severity;
    }

    /** Nothing if no finding on the given backends affects a verdict. */
    static List<Block> of(List<ProgramReport> programs, List<String> backends, Links links) {
        Map<List<Object>, Blockers> byOperator = new HashMap<>();
        for (ProgramReport program : programs) {
            program.backends().stream()
                    .filter(assessment -> backends.contains(assessment.backend()))
                    .forEach(assessment -> count(program.name(), assessment, links, byOperator));
        }
        List<List<Line>> rows = byOperator.values().stream()
                .sorted(Comparator.comparing((Blockers each) -> each.severity)
                        .thenComparingInt(each -> each.models.size())
                        .thenComparingInt(each -> each.verdictsItDecides)
                        .reversed()
                        .thenComparing(each -> each.operator))
                .map(each -> each.row(backends, links))
                .toList();
        if (rows.isEmpty()) {
            return List.of();
        }
        List<Column> columns = List.of(
                Column.text("Operator"),
                Column.text("Effect"),
                Column.number("Models"),
                Column.text("Findings in"),
                Column.number("Only cause of"));
        int shown = Math.min(rows.size(), MOST_ROWS);
        List<Block> blocks = new ArrayList<>(List.of(new Block.Table(columns, rows.subList(0, shown))));
        if (rows.size() > shown) {
            Block rest = new Block.Table(columns, rows.subList(shown, rows.size()));
            blocks.add(new Block.Folded("The other " + Numbers.grouped(rows.size() - shown), List.of(rest)));
        }
        return blocks;
    }

    private static void count(
            String program, Assessment assessment, Links links, Map<List<Object>, Blockers> byOperator) {
        for (Finding finding : assessment.findings()) {
            if (finding.severity().compareTo(Severity.FALLBACK) >= 0) {
                Blockers blocker = byOperator.computeIfAbsent(
                        List.of(finding.operator(), finding.severity()),
                        key -> new Blockers(finding.operator(), finding.severity()));
                blocker.backends.add(assessment.backend());
                blocker.models.computeIfAbsent(
                        program, name -> Line.EMPTY.link(name, links.finding(name, assessment.backend(), finding)));
            }
        }
        List<Finding> deciding = VerdictCard.deciding(assessment);
        if (deciding.stream().map(Finding::operator).distinct().count() == 1) {
            Blockers sole = byOperator.get(
                    List.of(deciding.get(0).operator(), deciding.get(0).severity()));
            if (sole != null) {
                sole.verdictsItDecides++;
            }
        }
    }

    private List<Line> row(List<String> order, Links links) {
        String on = order.stream()
                .filter(backends::contains)
                .map(links::shortName)
                .collect(Collectors.joining(", ", " on ", ""));
        int more = models.size() - MOST_MODELS;
        return List.of(
                Subjects.inWords(operator)
                        .orElseGet(() -> links.operator(operator).code()),
                VerdictContent.severity(severity).text(order.size() > 1 ? on : ""),
                Numbers.line(models.size()),
                Line.join(models.values().stream().limit(MOST_MODELS).toList(), ", ")
                        .text(more > 0 ? " and " + Numbers.grouped(more) + " more" : ""),
                Line.of(Numbers.counted(verdictsItDecides, "verdict")));
    }
}
