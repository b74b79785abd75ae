package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.OperatorTable;
import dev.opcompat.site.internal.parts.Page;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every operator against every backend, those that the models call first. */
public final class OperatorsPage {
    private OperatorsPage() {}

    /** Every operator that some page links, whether or not a backend has heard of it. */
    private static Set<Operator> linked(Report report) {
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

    /** The backends are among those of the instance. */
    public static Page of(Report report, List<Backend> backends, Opcompat opcompat, Links links) {
        Map<String, List<Line>> users = new HashMap<>();
        for (ProgramReport program : report.programs()) {
            Line link = links.programLink(program.name());
            for (Operator operator : program.graph().operators().keySet()) {
                users.computeIfAbsent(operator.toString(), key -> new ArrayList<>())
                        .add(link);
            }
        }
        List<String> ids = backends.stream().map(Backend::id).toList();
        List<String> names = ids.stream()
                .map(id -> HtmlWriter.inline(Line.of(links.shortName(id))))
                .toList();
        List<OperatorTable.Row> rows = new ArrayList<>();
        for (OperatorFacts facts : facts(linked(report), backends, opcompat)) {
            rows.add(row(facts, names, users.getOrDefault(facts.name(), List.of())));
        }
        rows.sort(
                Comparator.comparingInt((OperatorTable.Row row) -> -row.users().size())
                        .thenComparing(OperatorTable.Row::name));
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

    /** Of each operator that a backend has heard of, and of the linked ones too. */
    static List<OperatorFacts> facts(Set<Operator> linked, List<Backend> backends, Opcompat opcompat) {
        List<OperatorFacts> facts =
                new ArrayList<>(BundledFacts.operators(backends).orElse(List.of()));
        Map<String, Operator> unheardOf = new HashMap<>();
        linked.forEach(operator -> unheardOf.put(operator.toString(), operator));
        facts.forEach(bundled -> unheardOf.remove(bundled.name()));
        List<String> ids = backends.stream().map(Backend::id).toList();
        for (Explanation explanation :
                facts.isEmpty() ? opcompat.explainAll(linked) : opcompat.explainEach(unheardOf.values())) {
            facts.add(OperatorFacts.of(explanation, ids));
        }
        return facts;
    }

    private static OperatorTable.Row row(OperatorFacts facts, List<String> backendNames, List<Line> users) {
        List<OperatorTable.Cell> cells = new ArrayList<>();
        // Backends share most decompositions, and saying each once keeps the page small.
        Map<String, String> backendsByDetail = new LinkedHashMap<>();
        for (OperatorFacts.Treatment treatment : facts.backends()) {
            String name = backendNames.get(cells.size());
            cells.add(treatment.cell());
            for (String detail : treatment.detailsHtml()) {
                backendsByDetail.merge(detail, name, (earlier, next) -> earlier + ", " + next);
            }
        }
        List<String> details = new ArrayList<>();
        backendsByDetail.forEach((detail, who) -> details.add(who + ": " + detail));
        return new OperatorTable.Row(facts.anchor(), facts.name(), facts.schemaHtml(), cells, details, users);
    }
}
