package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every operator against every backend, those that the models call first. */
public record OperatorsPage(Opening opening, List<BackendLabel> backends, List<Row> operators) implements Page {
    private static final int MOST_LOWERED = 6;
    private static final int MOST_LIMITS = 2;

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
            List<Block> details,
            List<Link> models,
            String modelCount) {}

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

    /** The instance has each backend of the report. */
    public static OperatorsPage of(Report report, Opcompat opcompat, Links links) {
        Map<Operator, List<Link>> callers = new HashMap<>();
        for (ProgramReport program : report.programs()) {
            Link link = links.programLink(program.name());
            for (Operator operator : program.graph().operators().keySet()) {
                callers.computeIfAbsent(operator, key -> new ArrayList<>()).add(link);
            }
        }
        List<Row> rows = opcompat.explainAll(linked(report)).stream()
                .map(each -> row(each, callers.getOrDefault(each.operator(), List.of()), links))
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

    private static Row row(Explanation explanation, List<Link> models, Links links) {
        Operator operator = explanation.operator();
        List<Cell> cells = new ArrayList<>();
        // Backends share most decompositions, and saying each once keeps the page small.
        Map<Line, String> backendsByDetail = new LinkedHashMap<>();
        for (String id : links.backendIds()) {
            for (OnBackend on : explanation.backends()) {
                if (on.backend().equals(id)) {
                    cells.add(Cell.of(on));
                    for (Line detail : details(operator, on)) {
                        backendsByDetail.merge(detail, links.shortName(id), (earlier, next) -> earlier + ", " + next);
                    }
                }
            }
        }
        List<Block> details = new ArrayList<>();
        backendsByDetail.forEach((detail, who) ->
                details.add(new Block.Paragraph(Line.of(who + ": ").plus(detail))));
        String count = models.isEmpty() ? "" : Numbers.grouped(models.size());
        return new Row(
                Links.operatorAnchor(operator),
                operator.toString(),
                explanation.schema(),
                cells,
                details,
                models,
                count);
    }

    private static List<Line> details(Operator operator, OnBackend on) {
        List<Line> details = new ArrayList<>();
        if (!on.lowersTo().isEmpty()) {
            details.add(ProfileContent.lowering(on, MOST_LOWERED));
        }
        if (on.support() == Support.CONDITIONAL || on.support() == Support.UNSUPPORTED) {
            on.limits().stream()
                    .filter(limit -> !isPlainLack(operator, limit))
                    .map(limit -> describe(operator, limit))
                    .distinct()
                    .limit(MOST_LIMITS)
                    .forEach(details::add);
        }
        return details;
    }

    private static Line describe(Operator operator, Explanation.Limit limit) {
        Line line = Line.of(limit.kind().title().toLowerCase(Locale.ROOT));
        line = limit.operator().equals(operator) ? line : line.text(" at ").code(limit.operator());
        return limit.when().isEmpty() ? line : line.text(" when ").code(limit.when());
    }

    /** The cell says as much. */
    private static boolean isPlainLack(Operator operator, Explanation.Limit limit) {
        return limit.kind() == FindingKind.NO_CONVERTER
                && limit.when().isEmpty()
                && limit.operator().equals(operator);
    }
}
