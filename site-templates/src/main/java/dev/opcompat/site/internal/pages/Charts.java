package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.internal.explain.Availability;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Partition;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Weights;
import dev.opcompat.site.internal.charts.BarChart;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.OperatorContent;
import dev.opcompat.site.internal.content.PartitionTerms;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What each chart of the site shows. */
final class Charts {
    private static final int MOST_BARS = 10;

    /** More pieces than this are thinner than a pixel, so a partition with more is drawn as two totals. */
    private static final int MOST_PIECES = 400;

    private Charts() {}

    /** The most called operators, and any other that blocks the program, however seldom it is called. */
    static BarChart operators(ProgramReport program) {
        Map<Operator, Severity> trouble = new HashMap<>();
        program.backends().stream()
                .flatMap(on -> on.findings().stream())
                .filter(finding -> finding.severity().compareTo(Severity.FALLBACK) >= 0)
                .forEach(finding -> trouble.merge(finding.operator(), finding.severity(), Modules::worse));
        List<BarChart.Value> bars = new ArrayList<>();
        List<Integer> others = new ArrayList<>();
        program.graph().operators().entrySet().stream()
                .sorted(Map.Entry.<Operator, Integer>comparingByValue().reversed())
                .forEachOrdered(calls -> {
                    Severity severity = trouble.get(calls.getKey());
                    if (bars.size() < (severity == Severity.BLOCKED ? 2 * MOST_BARS : MOST_BARS)) {
                        String tone = severity == null ? "" : severity.id();
                        String text = (tone.isEmpty() ? "" : tone + " · ") + Numbers.grouped(calls.getValue());
                        bars.add(new BarChart.Value(calls.getKey().toString(), calls.getValue(), text, tone));
                    } else {
                        others.add(calls.getValue());
                    }
                });
        if (!others.isEmpty()) {
            long calls = others.stream().mapToLong(Integer::longValue).sum();
            bars.add(
                    new BarChart.Value(Numbers.counted(others.size(), "other"), calls, Numbers.grouped(calls), "rest"));
        }
        return BarChart.of("Calls by operator", "Operator", "Calls", bars);
    }

    static BarChart weightsByDtype(Weights weights) {
        Map<String, Long> bytes = new TreeMap<>();
        Stream.of(weights.parameters(), weights.buffers(), weights.constants())
                .forEach(tally -> tally.bytes().forEach((dtype, size) -> bytes.merge(dtype, size, Long::sum)));
        return sizes("Weights by dtype", "Dtype", bytes);
    }

    static BarChart weightsByModule(Weights weights) {
        return sizes("Weights by module", "Module", Modules.heaviest(weights, MOST_BARS));
    }

    private static BarChart sizes(String title, String subject, Map<String, Long> bytes) {
        List<Map.Entry<String, Long>> sorted = bytes.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .toList();
        List<BarChart.Value> bars = new ArrayList<>();
        sorted.stream()
                .limit(MOST_BARS)
                .forEach(each -> bars.add(
                        new BarChart.Value(each.getKey(), each.getValue(), Numbers.bytes(each.getValue()), "")));
        if (sorted.size() > MOST_BARS) {
            long rest = sorted.stream()
                    .skip(MOST_BARS)
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            bars.add(new BarChart.Value(
                    Numbers.counted(sorted.size() - MOST_BARS, "other"), rest, Numbers.bytes(rest), "rest"));
        }
        return BarChart.of(title, subject, "Size", bars);
    }

    /** The largest changes either way, from the greatest growth down. */
    static BarChart growth(List<ComparisonPage.Calls> rows) {
        List<ComparisonPage.Calls> changed =
                rows.stream().filter(row -> row.before() != row.after()).toList();
        List<BarChart.Value> bars = changed.stream()
                .sorted(Comparator.comparingInt(row -> -Math.abs(row.after() - row.before())))
                .limit(2 * MOST_BARS)
                .sorted(Comparator.comparingInt(row -> row.before() - row.after()))
                .map(row -> {
                    int change = row.after() - row.before();
                    return new BarChart.Value(
                            row.operator().text(),
                            change,
                            (change > 0 ? "+" : "") + Numbers.grouped(change),
                            row.change());
                })
                .toList();
        String cut = bars.size() < changed.size() ? " most (" + bars.size() + " of " + changed.size() + ")" : "";
        return BarChart.of("What grew and shrank" + cut, "Operator", "Calls", bars);
    }

    /** Engines and fallback segments in the order that they run. */
    static StripChart partition(Line title, Partition partition, PartitionTerms terms) {
        int inEngines = partition.operatorsInEngines();
        List<StripChart.Value> pieces = partition.segments().size() <= MOST_PIECES
                ? partition.segments().stream()
                        .map(each -> segment(terms, each instanceof Segment.Engine, each.name(), each.operatorCount()))
                        .toList()
                : List.of(
                        segment(terms, true, "", inEngines),
                        segment(terms, false, "", partition.totalOperators() - inEngines));
        return StripChart.of(title, "Calls", pieces);
    }

    /** A segment with no name stands for all of its kind. */
    private static StripChart.Value segment(PartitionTerms terms, boolean engine, String name, int calls) {
        String kind = (engine ? "in " : "outside ") + terms.parts();
        String description = (name.isEmpty() ? kind : name) + ": " + Numbers.counted(calls, "call");
        return new StripChart.Value(kind, engine ? "engine" : "fallback", description, calls);
    }

    static StripChart verdicts(VerdictCounts counts, String backend) {
        List<StripChart.Value> pieces = new ArrayList<>();
        counts.byVerdict()
                .forEach((verdict, count) ->
                        pieces.add(piece(VerdictLabel.of(verdict, backend).text(), verdict.id(), count)));
        return StripChart.of(Line.of("Models by verdict"), "Models", pieces);
    }

    static StripChart support(Line title, Coverage coverage) {
        return StripChart.of(
                title,
                "Operators",
                Stream.of(Availability.values())
                        .map(each ->
                                piece(each.label(), OperatorContent.tone(each), CoverageContent.count(coverage, each)))
                        .toList());
    }

    static StripChart statuses(Line title, Coverage coverage) {
        return StripChart.of(
                title,
                "Operators",
                List.of(
                        piece("converted", "supported", coverage.count(Coverage.Status.CONVERTED)),
                        piece("legacy converted", "warning", coverage.count(Coverage.Status.LEGACY_CONVERTED)),
                        piece("lowered", "lowered", coverage.count(Coverage.Status.LOWERED)),
                        piece("neither", "rest", coverage.count(Coverage.Status.FALLBACK))));
    }

    private static StripChart.Value piece(String kind, String tone, long count) {
        return new StripChart.Value(kind, tone, kind, count);
    }
}
