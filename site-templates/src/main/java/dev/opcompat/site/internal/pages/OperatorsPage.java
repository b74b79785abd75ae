package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.PythonNames;
import dev.opcompat.internal.explain.Availability;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.OperatorContent;
import dev.opcompat.site.internal.content.Subjects;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Href;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Operators against backends. A site has two such pages: one for the operators that people call or that its models hold,
 * and one for the twice as many that PyTorch uses within itself.
 *
 * @param path this page's, without an extension
 * @param other the other of the two pages
 * @param shortNames how people shorten the start of a Python name, as in {@code F.=torch.nn.functional.}, apart by spaces
 * @param scopes what the answers of some backends leave out
 */
public record OperatorsPage(
        Opening opening,
        List<BackendLabel> backends,
        List<Row> operators,
        List<IndexPage.Destination> destinations,
        String path,
        Link other,
        String shortNames,
        List<Block> scopes)
        implements Page {
    private static final String INTERNAL = Links.OPERATORS + "-internal";

    /** Libraries whose operators people call by their own names. */
    private static final Set<String> PUBLIC_NAMESPACES = Set.of("higher_order", "torchvision");

    /**
     * One operator.
     *
     * @param cells in the order of the backends
     * @param details its schema, and each backend's lowering, limits and recipe
     * @param models those that call it
     * @param modelCount empty if there are none
     * @param pythonNames the functions, methods and layers that stand for it, apart by commas
     * @param partOf the same for those that call it among others
     */
    public record Row(
            String id,
            String name,
            String schema,
            List<Cell> cells,
            List<Block> details,
            List<Link> models,
            String modelCount,
            String pythonNames,
            String partOf) {}

    /** What a backend does with an operator, as classes of the stylesheet and in a word. */
    public record Cell(String tone, String label) {
        static Cell of(OnBackend on) {
            Availability availability = OperatorContent.availability(on);
            String mark = availability.understates(on.limits()) ? " blocks" : "";
            return new Cell(OperatorContent.tone(availability) + mark, availability.label());
        }
    }

    /** Both pages. The backends are those of the report, and are among those of the instance. */
    public static List<OperatorsPage> of(Report report, List<Backend> backends, Opcompat opcompat, Links links) {
        Map<Operator, List<Link>> callers = new HashMap<>();
        for (ProgramReport program : report.programs()) {
            Link link = links.programLink(program.name());
            for (Operator operator : program.graph().operators().keySet()) {
                callers.computeIfAbsent(operator, key -> new ArrayList<>()).add(link);
            }
        }
        Set<Operator> linked = linked(report);
        BackendColumns columns = new BackendColumns(links);
        Map<String, String> names = columns.ids().stream().collect(Collectors.toMap(id -> id, links::shortName));
        List<Row> known = new ArrayList<>();
        List<Row> internal = new ArrayList<>();
        for (Explanation each : StoredAnswers.explainAll(columns.sorted(backends), linked, opcompat)) {
            Row row = row(each, callers.getOrDefault(each.operator(), List.of()), names);
            (linked.contains(each.operator()) || isPublic(each.operator()) ? known : internal).add(row);
        }
        Opening ofKnown = new Opening(
                "Operators",
                Line.of("Can you use it? Search by what you write, such as ")
                        .codes(List.of("F.grid_sample", "nn.LayerNorm", "x.topk"), ", ")
                        .text(", and open a row for its limits."),
                List.of(
                        Figure.counting(known.size(), "operator"),
                        new Figure(Numbers.grouped(callers.size()), "in these models")));
        Opening ofInternal = new Opening(
                "Internal operators",
                Line.of("Private operators, ")
                        .code("out=")
                        .text(" overloads, gradients and others that you do not call by name."),
                List.of(Figure.counting(internal.size(), "operator")));
        return List.of(
                page(ofKnown, known, Links.OPERATORS, linkTo(INTERNAL, internal, "internal operator"), links),
                page(ofInternal, internal, INTERNAL, linkTo(Links.OPERATORS, known, "public operator"), links));
    }

    @Override
    public String template() {
        return "pages/operators";
    }

    private static Link linkTo(String path, List<Row> rows, String noun) {
        return new Link(Numbers.counted(rows.size(), noun), new Href(path));
    }

    /** Those that most models call come first, then those with a name in Python. */
    private static OperatorsPage page(Opening opening, List<Row> rows, String path, Link other, Links links) {
        BackendColumns columns = new BackendColumns(links);
        return new OperatorsPage(
                opening,
                columns.ids().stream().map(links::backend).toList(),
                rows.stream()
                        .sorted(Comparator.comparingInt(
                                        (Row row) -> -row.models().size())
                                .thenComparing(row -> row.pythonNames().isEmpty())
                                .thenComparing(row ->
                                        row.name().contains("._") || row.name().startsWith("_")))
                        .toList(),
                columns.destinations(),
                path,
                other,
                PythonNames.SHORT.stream()
                        .map(each -> each.getKey() + "=" + each.getValue())
                        .collect(Collectors.joining(" ")),
                VerdictContent.scopes(columns.ids().stream()));
    }

    private static Row row(Explanation explanation, List<Link> callers, Map<String, String> backendNames) {
        Operator operator = explanation.operator();
        List<String> names = PythonNames.of(operator);
        return new Row(
                Links.operatorAnchor(operator),
                operator.toString(),
                explanation.schema(),
                explanation.backends().stream().map(Cell::of).toList(),
                new OperatorContent(explanation, id -> backendNames.getOrDefault(id, id)).details(),
                callers,
                callers.isEmpty() ? "" : Numbers.grouped(callers.size()),
                String.join(", ", names),
                PythonNames.callersOf(operator).stream()
                        .filter(name -> !names.contains(name))
                        .collect(Collectors.joining(", ")));
    }

    private static boolean isPublic(Operator operator) {
        return !PythonNames.callersOf(operator).isEmpty()
                || (PUBLIC_NAMESPACES.contains(operator.namespace())
                        && !operator.name().startsWith("_"))
                || Catalog.bundled().find(operator).filter(CatalogEntry::isCore).isPresent();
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
        linked.removeIf(operator -> Subjects.inWords(operator).isPresent());
        return linked;
    }
}
