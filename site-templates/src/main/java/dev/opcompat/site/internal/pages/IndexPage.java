package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.ComparisonHeadline;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.ProblemContent;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Matrix;
import dev.opcompat.site.internal.parts.Outcome;
import dev.opcompat.site.internal.parts.Page;
import dev.opcompat.site.internal.parts.Part;
import dev.opcompat.site.internal.parts.Prose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first page: every model against every backend, what holds back the most, and what changed. */
public final class IndexPage {
    private static final int MOST_CHANGES = 10;

    private final Report report;
    private final Links links;

    private IndexPage(Report report, Links links) {
        this.report = report;
        this.links = links;
    }

    public static Page of(String title, Report report, @Nullable Comparison comparison, Links links) {
        IndexPage page = new IndexPage(report, links);
        List<Problem> problems = comparison == null ? report.problems() : comparison.problems();
        return new Page(
                Links.INDEX,
                Links.INDEX,
                Line.of(title),
                page.lede(problems.size()),
                page.figures(),
                List.of(
                        new Page.Section("matrix", "Models by backend", page.matrix(new Baselines(comparison))),
                        new Page.Section("changes", "Changes since the baseline", page.changes(comparison)),
                        new Page.Section(
                                "blockers",
                                "What holds back the most models",
                                Blockers.of(report.programs(), links.backendIds(), links)),
                        new Page.Section(
                                "problems",
                                ProblemContent.TITLE,
                                problems.isEmpty() ? List.of() : List.of(Prose.of(ProblemContent.list(problems))))));
    }

    private Line lede(int unreadable) {
        int all = report.programs().size();
        long blocked = programsWith(Verdict.BLOCKED);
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

    private long programsWith(Verdict verdict) {
        return report.programs().stream()
                .filter(program -> program.backends().stream().anyMatch(on -> on.verdict() == verdict))
                .count();
    }

    private List<Page.Figure> figures() {
        long operators = report.programs().stream()
                .flatMap(program -> program.graph().operators().keySet().stream())
                .distinct()
                .count();
        return List.of(
                Page.Figure.counting(report.programs().size(), "model"),
                Page.Figure.counting(links.backendIds().size(), "backend"),
                Page.Figure.counting(operators, "operator"));
    }

    private List<Part> matrix(Baselines baselines) {
        List<String> backends = links.backendIds();
        int[] running = new int[backends.size()];
        List<Matrix.Row> rows = new ArrayList<>();
        for (ProgramReport program : report.programs()) {
            String name = program.name();
            List<@Nullable Outcome> outcomes = new ArrayList<>(Collections.nCopies(backends.size(), null));
            for (Assessment on : program.backends()) {
                int column = backends.indexOf(on.backend());
                outcomes.set(column, baselines.outcome(name, on, links.verdict(name, on.backend())));
                running[column] += on.verdict() == Verdict.RUNS ? 1 : 0;
            }
            rows.add(new Matrix.Row(
                    name, links.program(name), outcomes, program.weights().totalBytes()));
        }
        List<Matrix.Heading> headings = IntStream.range(0, backends.size())
                .mapToObj(column -> new Matrix.Heading(links.backend(backends.get(column)), running[column]))
                .toList();
        return rows.isEmpty() ? List.of() : List.of(new Matrix(headings, rows));
    }

    private List<Part> changes(@Nullable Comparison comparison) {
        if (comparison == null) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(
                ComparisonHeadline.of(comparison).text(" ").link("See all changes", Links.COMPARISON)));
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            String name = pair.after().name();
            List<Line> verdicts = pair.backends().stream()
                    .filter(BackendDiff::verdictByModel)
                    .map(this::change)
                    .toList();
            if (pair.changed() && links.hasProgram(name)) {
                rows.add(
                        verdicts.isEmpty() ? rows.size() : 0,
                        List.of(
                                Line.EMPTY.link(name, links.changes(name)),
                                verdicts.isEmpty() ? Line.of("as before") : Line.join(verdicts, ", "),
                                Line.of(pair.onlyInAfter().size() + " added, "
                                        + pair.onlyInBefore().size() + " removed")));
            }
        }
        comparison
                .added()
                .forEach(added -> rows.add(List.of(links.programLink(added.name()), Line.of("new model"), Line.EMPTY)));
        comparison
                .removed()
                .forEach(gone -> rows.add(List.of(Line.of(gone.name()), Line.of("removed model"), Line.EMPTY)));
        if (!rows.isEmpty()) {
            List<Column> columns = Stream.of("Model", "Verdicts now", "Operators")
                    .map(Column::text)
                    .toList();
            blocks.add(
                    new Block.Table(columns, rows.stream().limit(MOST_CHANGES).toList()));
        }
        if (rows.size() > MOST_CHANGES) {
            blocks.add(new Block.Paragraph(
                    Line.of("And " + Numbers.counted(rows.size() - MOST_CHANGES, "more model") + ".")));
        }
        return Prose.ifAny(blocks);
    }

    private Line change(BackendDiff diff) {
        return VerdictContent.verdict(diff.after().verdict())
                .text(" on " + links.shortName(diff.after().backend()));
    }
}
