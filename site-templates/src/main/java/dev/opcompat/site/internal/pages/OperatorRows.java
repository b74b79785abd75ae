package dev.opcompat.site.internal.pages;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.OutputFiles;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.FindingKind;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.OperatorsPage.Cell;
import dev.opcompat.site.internal.pages.OperatorsPage.Row;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * The rows of the operator table, whatever the models. Explaining thousands of operators takes longer than all else in a
 * small site, so the build stores the rows of the default backends as JSON. Any other choice is worked out on each run.
 */
public final class OperatorRows {
    private static final int MOST_LOWERED = 6;
    private static final int MOST_LIMITS = 2;

    /** As arrays, since the names of the many spans and cells would be most of the file. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .withConfigOverride(
                    Line.Span.class, span -> span.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)))
            .withConfigOverride(Cell.class, cell -> cell.setFormat(JsonFormat.Value.forShape(JsonFormat.Shape.ARRAY)))
            .build();

    private OperatorRows() {}

    /** The build runs this. The one argument is the root of the compiled classes. */
    public static void main(String[] args) throws IOException {
        Opcompat opcompat = Opcompat.create();
        List<Backend> backends =
                opcompat.backends().stream().filter(Backend::newest).toList();
        List<Row> rows = rows(opcompat.explainAll(List.of()), backends, BackendLabel::nameIn);
        Path folder = Path.of(args[0], OperatorRows.class.getPackageName().replace('.', '/'));
        OutputFiles.write(folder.resolve(fileName(backends)), JSON.writeValueAsString(rows));
    }

    /** Of each operator that a backend has heard of, and of the linked ones too. Naming gives a backend's short name. */
    static List<Row> of(
            List<Backend> backends, Set<Operator> linked, Opcompat opcompat, Function<String, String> naming) {
        List<Row> rows = new ArrayList<>(stored(backends));
        if (rows.isEmpty()) {
            return rows(opcompat.explainAll(linked), backends, naming);
        }
        Set<String> known = rows.stream().map(Row::name).collect(Collectors.toSet());
        List<Operator> others = linked.stream()
                .filter(operator -> !known.contains(operator.toString()))
                .toList();
        rows.addAll(rows(opcompat.explainEach(others), backends, naming));
        return rows;
    }

    /** Empty unless the build stored the rows of just these backends. */
    static List<Row> stored(List<Backend> backends) {
        try (InputStream json = OperatorRows.class.getResourceAsStream(fileName(backends))) {
            return json == null ? List.of() : List.of(JSON.readValue(json, Row[].class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A revision changes with a profile's content, so the name stands for all that the rows depend on. */
    private static String fileName(List<Backend> backends) {
        String profiles =
                backends.stream().map(each -> each.id() + " " + each.revision()).collect(Collectors.joining("\n"));
        return "operator-rows-" + Checksums.of(profiles.getBytes(StandardCharsets.UTF_8)) + ".json";
    }

    static List<Row> rows(List<Explanation> explanations, List<Backend> backends, Function<String, String> naming) {
        return explanations.stream().map(each -> row(each, backends, naming)).toList();
    }

    private static Row row(Explanation explanation, List<Backend> backends, Function<String, String> naming) {
        Operator operator = explanation.operator();
        List<Cell> cells = new ArrayList<>();
        // Backends share most decompositions, and saying each once keeps the page small.
        Map<Line, String> backendsByDetail = new LinkedHashMap<>();
        for (Backend backend : backends) {
            for (OnBackend on : explanation.backends()) {
                if (on.backend().equals(backend.id())) {
                    cells.add(Cell.of(on));
                    for (Line detail : details(operator, on)) {
                        backendsByDetail.merge(
                                detail, naming.apply(backend.id()), (earlier, next) -> earlier + ", " + next);
                    }
                }
            }
        }
        List<Block.Paragraph> details = new ArrayList<>();
        backendsByDetail.forEach((detail, who) ->
                details.add(new Block.Paragraph(Line.of(who + ": ").plus(detail))));
        return new Row(
                Links.operatorAnchor(operator),
                operator.toString(),
                explanation.schema(),
                cells,
                details,
                List.of(),
                "");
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
        return limit.when().isEmpty() ? line : line.text(" when " + ProfileContent.when(limit));
    }

    /** The cell says as much. */
    private static boolean isPlainLack(Operator operator, Explanation.Limit limit) {
        return limit.kind() == FindingKind.NO_CONVERTER
                && limit.when().isEmpty()
                && limit.operator().equals(operator);
    }
}
