package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** How many models got each verdict from one backend, the best first. A model that it did not judge is in none. */
record VerdictCounts(Map<Verdict, Long> byVerdict) {
    static VerdictCounts of(Report report, String backend) {
        return new VerdictCounts(report.programs().stream()
                .flatMap(program -> program.backends().stream())
                .filter(on -> on.backend().equals(backend))
                .collect(Collectors.groupingBy(Assessment::verdict, TreeMap::new, Collectors.counting())));
    }

    long running() {
        return byVerdict.getOrDefault(Verdict.RUNS, 0L);
    }

    long judged() {
        return byVerdict.values().stream().mapToLong(Long::longValue).sum();
    }
}
