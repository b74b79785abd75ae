package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every operator against every backend, those that the models call first. */
public record OperatorsPage(Opening opening, List<BackendLabel> backends, List<Row> operators) implements Page {
    /**
     * One operator.
     *
     * @param cells in the order of the backends
     * @param details what backends lower it to, and which calls they refuse
     * @param models those that call it
     * @param modelCount empty if there are none
     */
    public record Row(
            String id,
            String name,
            String schema,
            List<Cell> cells,
            List<Block.Paragraph> details,
            List<Link> models,
            String modelCount) {
        private Row calledBy(List<Link> callers) {
            return callers.isEmpty()
                    ? this
                    : new Row(id, name, schema, cells, details, callers, Numbers.grouped(callers.size()));
        }
    }

    /** What a backend does with an operator, as a class of the stylesheet and in a word. */
    public record Cell(String tone, String label) {
        static Cell of(OnBackend on) {
            return new Cell(
                    on.support().id(),
                    switch (on.support()) {
                        case SUPPORTED -> on.converted() ? "direct" : "lowered";
                        case CONDITIONAL -> "partly";
                        case UNSUPPORTED -> "no";
                        case UNRECORDED -> "unknown";
                    });
        }
    }

    /** The backends are those of the report, and are among those of the instance. */
    public static OperatorsPage of(Report report, List<Backend> backends, Opcompat opcompat, Links links) {
        Map<String, List<Link>> callers = new HashMap<>();
        for (ProgramReport program : report.programs()) {
            Link link = links.programLink(program.name());
            for (Operator operator : program.graph().operators().keySet()) {
                callers.computeIfAbsent(operator.toString(), key -> new ArrayList<>())
                        .add(link);
            }
        }
        List<Row> rows = OperatorRows.of(backends, linked(report), opcompat, links::shortName).stream()
                .map(row -> row.calledBy(callers.getOrDefault(row.name(), List.of())))
                .sorted(Comparator.comparingInt((Row row) -> -row.models().size())
                        .thenComparing(Row::name))
                .toList();
        Opening opening = new Opening(
                "Operators",
                Line.of("Open a row for the schema, what each backend lowers it to, and the models that call it."),
                List.of(
                        Figure.counting(rows.size(), "operator"),
                        new Figure(Numbers.grouped(callers.size()), "in these models")));
        return new OperatorsPage(
                opening, links.backendIds().stream().map(links::backend).toList(), rows);
    }

    @Override
    public String template() {
        return "pages/operators";
    }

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
}
