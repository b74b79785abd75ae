package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.ComparisonHeadline;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.ProblemContent;
import dev.opcompat.site.internal.content.VerdictChange;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The first page: every model against every backend, what changed, and what holds back the most.
 *
 * @param problems the files that could not be read
 * @param destinations the groups of columns; none if there are few columns
 * @param scopes what the verdicts of some backends leave out
 */
public record IndexPage(
        Opening opening,
        List<Heading> columns,
        List<Model> models,
        List<Block> changes,
        List<Block> blockers,
        List<Block> problems,
        List<Destination> destinations,
        List<Block> scopes)
        implements Page {
    private static final int MOST_CHANGES = 10;

    /** A backend's column, how many models run on it, and how many it judged. */
    public record Heading(BackendLabel backend, long running, long judged) {
        static Heading of(BackendLabel backend, VerdictCounts counts) {
            return new Heading(backend, counts.running(), counts.judged());
        }
    }

    /** Where the models of so many neighbouring columns go. */
    public record Destination(String title, int span) {}

    /** A row. An outcome is null where the model was not judged against that column's backend. */
    public record Model(Link link, List<@Nullable Outcome> outcomes, String weights) {}

    public static IndexPage of(String title, Report report, @Nullable Comparison comparison, Links links) {
        List<Problem> problems = comparison == null ? report.problems() : comparison.problems();
        Baselines baselines = new Baselines(comparison);
        BackendColumns columns = new BackendColumns(links);
        List<String> backends = columns.ids();
        return new IndexPage(
                new Opening(title, lede(report, links, problems.size()), figures(report, links)),
                backends.stream()
                        .map(id -> Heading.of(links.backend(id), VerdictCounts.of(report, id)))
                        .toList(),
                report.programs().stream()
                        .sorted(Comparator.comparing(ProgramReport::name, String.CASE_INSENSITIVE_ORDER))
                        .map(program -> model(program, backends, baselines, links))
                        .toList(),
                comparison == null ? List.of() : changes(comparison, links),
                Blockers.of(report.programs(), backends, links),
                problems.isEmpty() ? List.of() : List.of(ProblemContent.list(problems)),
                columns.destinations(),
                scopes(report));
    }

    private static List<Block> scopes(Report report) {
        return report.programs().stream()
                .flatMap(program -> program.backends().stream())
                .filter(on -> !on.scope().isEmpty())
                .map(on -> on.backend() + ": " + on.scope())
                .distinct()
                .<Block>map(sentences -> new Block.Paragraph(Line.of(sentences)))
                .toList();
    }

    @Override
    public String template() {
        return "pages/index";
    }

    private static Line lede(Report report, Links links, int unreadable) {
        int all = report.programs().size();
        long blocked = programsWith(report, on -> on.verdict() == Verdict.BLOCKED);
        long clear = report.programs().stream()
                .filter(program -> program.backends().stream().allMatch(on -> on.verdict() == Verdict.RUNS))
                .count();
        String answer;
        if (all == 0 || links.backendIds().isEmpty()) {
            answer = all == 0 ? "No model was read." : "No backend was asked.";
        } else if (clear == all) {
            answer = (all == 1 ? "The model runs" : "Every model runs") + " on every backend.";
        } else if (blocked == 0) {
            answer = "No model is blocked. " + some(all - clear, all, "has", "have") + " fallbacks or open questions.";
        } else {
            answer = some(blocked, all, "is", "are") + " blocked on at least one backend.";
        }
        return Line.of(
                unreadable == 0 ? answer : answer + " " + Numbers.counted(unreadable, "file") + " could not be read.");
    }

    private static String some(long count, int all, String singular, String plural) {
        String subject = all == 1 ? "The model" : Numbers.grouped(count) + " of " + Numbers.counted(all, "model");
        return subject + " " + (count == 1 ? singular : plural);
    }

    private static long programsWith(Report report, Predicate<Assessment> wanted) {
        return report.programs().stream()
                .filter(program -> program.backends().stream().anyMatch(wanted))
                .count();
    }

    private static List<Figure> figures(Report report, Links links) {
        long operators = report.programs().stream()
                .flatMap(program -> program.graph().operators().keySet().stream())
                .distinct()
                .count();
        return List.of(
                Figure.counting(report.programs().size(), "model"),
                Figure.counting(links.backendIds().size(), "backend"),
                Figure.counting(operators, "operator"));
    }

    private static Model model(ProgramReport program, List<String> backends, Baselines baselines, Links links) {
        String name = program.name();
        List<@Nullable Outcome> outcomes = new ArrayList<>(Collections.nCopies(backends.size(), null));
        for (Assessment on : program.backends()) {
            outcomes.set(
                    backends.indexOf(on.backend()), baselines.outcome(name, on, links.verdict(name, on.backend())));
        }
        return new Model(
                links.programLink(name),
                outcomes,
                Numbers.bytes(program.weights().totalBytes()));
    }

    private static List<Block> changes(Comparison comparison, Links links) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(
                ComparisonHeadline.of(comparison).text(" ").link("See all changes", Links.COMPARISON)));
        List<List<Line>> rows = new ArrayList<>(changedModels(comparison, links));
        comparison
                .added()
                .forEach(added -> rows.add(
                        List.of(links.programLink(added.name()).line(), Line.of("new model"), Line.EMPTY, Line.EMPTY)));
        comparison
                .removed()
                .forEach(gone ->
                        rows.add(List.of(Line.of(gone.name()), Line.of("removed model"), Line.EMPTY, Line.EMPTY)));
        if (!rows.isEmpty()) {
            List<Column> columns = List.of(
                    Column.text("Model"),
                    Column.text("Verdicts now"),
                    Column.number("Operators added"),
                    Column.number("Operators removed"));
            blocks.add(
                    new Block.Table(columns, rows.stream().limit(MOST_CHANGES).toList()));
        }
        if (rows.size() > MOST_CHANGES) {
            blocks.add(new Block.Paragraph(Line.of("And ")
                    .link(Numbers.counted(rows.size() - MOST_CHANGES, "more model"), Links.COMPARISON)
                    .text(".")));
        }
        return blocks;
    }

    /** Those with a changed verdict first, as the comparison orders them. */
    private static List<List<Line>> changedModels(Comparison comparison, Links links) {
        Map<String, Map<VerdictLabel, List<String>>> verdicts = new LinkedHashMap<>();
        for (VerdictChange change : VerdictChange.in(comparison)) {
            verdicts.computeIfAbsent(change.program(), unused -> new LinkedHashMap<>())
                    .computeIfAbsent(VerdictLabel.of(change.after(), change.backend()), unused -> new ArrayList<>())
                    .add(links.shortName(change.backend()));
        }
        Map<String, ProgramDiff> changed = new LinkedHashMap<>();
        comparison.pairs().stream()
                .filter(ProgramDiff::changed)
                .forEach(pair -> changed.put(pair.after().name(), pair));
        return Stream.concat(verdicts.keySet().stream(), changed.keySet().stream())
                .distinct()
                .filter(links::hasProgram)
                .flatMap(name -> Stream.ofNullable(changed.get(name)))
                .map(pair ->
                        changedModel(pair, verdicts.getOrDefault(pair.after().name(), Map.of()), links))
                .toList();
    }

    private static List<Line> changedModel(ProgramDiff pair, Map<VerdictLabel, List<String>> verdicts, Links links) {
        String name = pair.after().name();
        List<Line> now = new ArrayList<>();
        verdicts.forEach((verdict, backends) -> now.add(verdict.line().text(" on " + String.join(", ", backends))));
        return List.of(
                Line.EMPTY.link(name, links.changes(name)),
                now.isEmpty() ? Line.of("as before") : Line.join(now, "; "),
                Numbers.line(pair.onlyInAfter().size()),
                Numbers.line(pair.onlyInBefore().size()));
    }
}
