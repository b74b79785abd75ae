package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.OperatorTable;
import dev.opcompat.site.internal.parts.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every operator against every backend, those that the models call first. */
public final class OperatorsPage {
    private static final int MOST_LOWERED = 6;
    private static final int MOST_LIMITS = 2;

    private OperatorsPage() {}

    /** Every operator that some page links, whether or not a backend has heard of it. */
    public static Set<Operator> linked(Report report) {
        Set<Operator> linked = new HashSet<>();
        for (ProgramReport program : report.programs()) {
            linked.addAll(program.graph().operators().keySet());
            Stream.concat(
                            program.warnings().stream(),
                            program.backends().stream().flatMap(on -> on.findings().stream()))
                    .forEach(finding -> {
                        linked.add(finding.operator());
                        finding.chains().forEach(linked::addAll);
                    });
        }
        return linked;
    }

    public static Page of(Report report, List<Backend> backends, List<Explanation> explanations, Links links) {
        Map<Operator, List<Line>> users = new HashMap<>();
        for (ProgramReport program : report.programs()) {
            Line link = links.programLink(program.name());
            program.graph()
                    .operators()
                    .keySet()
                    .forEach(operator -> users.computeIfAbsent(operator, key -> new ArrayList<>())
                            .add(link));
        }
        List<String> ids = backends.stream().map(Backend::id).toList();
        Map<String, String> names = ids.stream().collect(Collectors.toMap(id -> id, links::shortName));
        List<OperatorTable.Row> rows = explanations.stream()
                .map(explanation -> row(explanation, ids, names, users.getOrDefault(explanation.operator(), List.of())))
                .sorted(Comparator.comparingInt(row -> -row.users().size()))
                .toList();
        OperatorTable table = new OperatorTable(ids.stream().map(links::backend).toList(), rows);
        return new Page(
                Links.OPERATORS,
                Links.OPERATORS,
                Line.of("Operators"),
                Line.of("Open a row for the schema, what each backend lowers it to, and the models that call it."),
                List.of(
                        Page.Figure.counting(rows.size(), "operator"),
                        new Page.Figure(Numbers.grouped(users.size()), "in these models")),
                List.of(new Page.Section("table", "Support by backend", List.of(table))));
    }

    private static OperatorTable.Row row(
            Explanation explanation, List<String> ids, Map<String, String> names, List<Line> users) {
        List<OnBackend> backends = ids.stream()
                .flatMap(id -> explanation.backends().stream()
                        .filter(on -> on.backend().equals(id)))
                .toList();
        // Backends share most decompositions, and saying each once keeps the page small.
        Map<Line, StringJoiner> byDetail = new LinkedHashMap<>();
        for (OnBackend on : backends) {
            details(explanation.operator(), on)
                    .forEach(detail -> byDetail.computeIfAbsent(detail, key -> new StringJoiner(", ", "", ": "))
                            .add(names.get(on.backend())));
        }
        List<Line> details = new ArrayList<>();
        byDetail.forEach((detail, who) -> details.add(Line.of(who.toString()).plus(detail)));
        return new OperatorTable.Row(
                Links.operatorAnchor(explanation.operator()),
                explanation.operator().toString(),
                explanation.schema(),
                backends.stream().map(OperatorTable.Cell::of).toList(),
                details,
                users);
    }

    private static List<Line> details(Operator operator, OnBackend on) {
        List<Line> details = new ArrayList<>();
        if (!on.lowersTo().isEmpty()) {
            details.add(Line.of(on.converted() ? "as it is, or with " : "lowered to ")
                    .plus(Line.someCodes(on.lowersTo(), MOST_LOWERED)));
        }
        if (on.support() == Support.CONDITIONAL || on.support() == Support.UNSUPPORTED) {
            on.limits().stream()
                    .filter(limit -> !isPlainLack(operator, limit))
                    .map(limit -> Line.of(limit.kind().title().toLowerCase(Locale.ROOT))
                            .plus(
                                    limit.operator().equals(operator)
                                            ? Line.EMPTY
                                            : Line.of(" at ").code(limit.operator()))
                            .plus(
                                    limit.when().isEmpty()
                                            ? Line.EMPTY
                                            : Line.of(" when ").code(limit.when())))
                    .distinct()
                    .limit(MOST_LIMITS)
                    .forEach(details::add);
        }
        return details;
    }

    /** The cell says as much. */
    private static boolean isPlainLack(Operator operator, Explanation.Limit limit) {
        return limit.kind() == FindingKind.NO_CONVERTER
                && limit.when().isEmpty()
                && limit.operator().equals(operator);
    }
}
