package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Weights;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.parts.BarChart;
import dev.opcompat.site.internal.parts.OperatorSets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The bar charts. */
final class Charts {
    private static final int MOST_BARS = 10;

    private Charts() {}

    /** The most called operators, and any other that blocks the program, however seldom it is called. */
    static BarChart operators(ProgramReport program) {
        Map<Operator, Severity> trouble = new HashMap<>();
        program.backends().stream()
                .flatMap(on -> on.findings().stream())
                .filter(finding -> finding.severity().compareTo(Severity.FALLBACK) >= 0)
                .forEach(finding -> trouble.merge(finding.operator(), finding.severity(), Modules::worse));
        List<BarChart.Bar> bars = new ArrayList<>();
        List<Integer> others = new ArrayList<>();
        program.graph().operators().entrySet().stream()
                .sorted(Map.Entry.<Operator, Integer>comparingByValue().reversed())
                .forEachOrdered(calls -> {
                    Severity severity = trouble.get(calls.getKey());
                    if (bars.size() < (severity == Severity.BLOCKED ? 2 * MOST_BARS : MOST_BARS)) {
                        String tone = severity == null ? "" : severity.id();
                        String text = (tone.isEmpty() ? "" : tone + " · ") + Numbers.grouped(calls.getValue());
                        bars.add(new BarChart.Bar(calls.getKey().toString(), calls.getValue(), text, tone));
                    } else {
                        others.add(calls.getValue());
                    }
                });
        if (!others.isEmpty()) {
            long calls = others.stream().mapToLong(Integer::longValue).sum();
            bars.add(new BarChart.Bar(Numbers.counted(others.size(), "other"), calls, Numbers.grouped(calls), "rest"));
        }
        return new BarChart("Calls by operator", "Operator", "Calls", bars);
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
        List<BarChart.Bar> bars = new ArrayList<>();
        sorted.stream()
                .limit(MOST_BARS)
                .forEach(each ->
                        bars.add(new BarChart.Bar(each.getKey(), each.getValue(), Numbers.bytes(each.getValue()), "")));
        if (sorted.size() > MOST_BARS) {
            long rest = sorted.stream()
                    .skip(MOST_BARS)
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            bars.add(new BarChart.Bar(
                    Numbers.counted(sorted.size() - MOST_BARS, "other"), rest, Numbers.bytes(rest), "rest"));
        }
        return new BarChart(title, subject, "Size", bars);
    }

    /** The largest changes either way, from the greatest growth down. */
    static BarChart growth(List<OperatorSets.Row> rows) {
        List<OperatorSets.Row> changed =
                rows.stream().filter(row -> row.before() != row.after()).toList();
        List<BarChart.Bar> bars = changed.stream()
                .sorted(Comparator.comparingInt(row -> -Math.abs(row.after() - row.before())))
                .limit(2 * MOST_BARS)
                .sorted(Comparator.comparingInt(row -> row.before() - row.after()))
                .map(row -> {
                    int change = row.after() - row.before();
                    return new BarChart.Bar(
                            row.operator().plain(),
                            change,
                            (change > 0 ? "+" : "") + Numbers.grouped(change),
                            row.change());
                })
                .toList();
        String cut = bars.size() < changed.size() ? " most (" + bars.size() + " of " + changed.size() + ")" : "";
        return new BarChart("What grew and shrank" + cut, "Operator", "Calls", bars);
    }
}
