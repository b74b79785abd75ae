package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.Destinations;
import dev.opcompat.internal.profile.Scopes;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A program's verdicts, its warnings, and each backend's findings. */
public final class VerdictContent {
    /** JSON has every place and node; a page shows enough to find the code. */
    private static final int MOST_PLACES = 10;

    private static final int MOST_NODES = 200;

    private VerdictContent() {}

    /** A table, and what each verdict leaves out. */
    static List<Block> verdicts(ProgramReport program) {
        List<Block> blocks = new ArrayList<>();
        if (!program.backends().isEmpty()) {
            blocks.add(table(program.backends()));
        }
        program.backends().stream()
                .filter(assessment -> !assessment.scope().isEmpty())
                .forEach(assessment ->
                        blocks.add(new Block.Paragraph(Line.of(assessment.backend() + ": " + assessment.scope()))));
        return blocks;
    }

    /** What the answers of these backends leave out, where there is no program. */
    public static List<Block> scopes(Stream<String> backends) {
        return backends.distinct()
                .filter(backend -> !Scopes.of(backend).isEmpty())
                .<Block>map(backend -> new Block.Paragraph(Line.of(backend + ": " + Scopes.of(backend))))
                .toList();
    }

    /** Many backends are grouped by destination. There is a column for the work only if some of that falls back. */
    private static Block table(List<Assessment> assessments) {
        Map<String, Assessment> byId = assessments.stream().collect(Collectors.toMap(Assessment::backend, on -> on));
        Map<String, List<String>> groups = Destinations.grouped(
                assessments.stream().map(Assessment::backend).toList());
        List<Column> columns = List.of(
                Column.text("For"),
                Column.text("Backend"),
                Column.text("Verdict"),
                Column.number("Findings"),
                Column.number("Work on backend"));
        int first = groups.size() > 1 ? 0 : 1;
        int end = assessments.stream().anyMatch(on -> !workOn(on).isEmpty()) ? 5 : 4;
        List<List<Line>> rows = new ArrayList<>();
        groups.forEach((destination, ids) -> ids.stream()
                .map(byId::get)
                .forEach(on -> rows.add(List.of(
                                Line.of(on.backend().equals(ids.get(0)) ? destination : ""),
                                Line.of(on.backend()),
                                VerdictLabel.of(on).line(),
                                Numbers.line(on.findings().size()),
                                Line.of(workOn(on)))
                        .subList(first, end))));
        return new Block.Table(columns.subList(first, end), rows);
    }

    /** Such as {@code 97.3%}; empty unless calls fall back. */
    public static String workOn(Assessment assessment) {
        Double share = assessment.workOnBackend();
        boolean fallsBack = assessment.findings().stream().anyMatch(each -> each.severity() == Severity.FALLBACK);
        return share != null && fallsBack ? Numbers.percent(share) : "";
    }

    /** The number of calls and, for a fallback, their share of the work. */
    public static String extent(Finding finding) {
        boolean hasShare = finding.severity() == Severity.FALLBACK && finding.workShare() > 0;
        return Subjects.counted(finding.calls(), finding.operator())
                + (hasShare ? ", " + Numbers.percent(finding.workShare()) + " of the work" : "");
    }

    static List<Block> of(ProgramReport program) {
        List<Block> blocks = verdicts(program);
        if (!program.warnings().isEmpty()) {
            blocks.add(new Block.Heading(2, "Warnings"));
            program.warnings().forEach(warning -> blocks.addAll(finding(warning)));
        }
        for (Assessment assessment : program.backends()) {
            if (!assessment.findings().isEmpty()) {
                blocks.add(new Block.Heading(
                        2,
                        Line.of(assessment.backend() + ": ")
                                .plus(VerdictLabel.of(assessment).line())));
                assessment.findings().forEach(finding -> blocks.addAll(finding(finding)));
            }
        }
        List<Block> failures = dispatchFailures(program, MOST_NODES);
        if (!failures.isEmpty()) {
            blocks.add(new Block.Heading(2, "No direct converter"));
            blocks.addAll(failures);
        }
        return blocks;
    }

    /** A folded table for each backend that has any, with at most so many nodes in a row. */
    public static List<Block> dispatchFailures(ProgramReport program, int mostNodes) {
        List<Block> blocks = new ArrayList<>();
        program.backends().stream()
                .filter(assessment -> !assessment.dispatchFailures().isEmpty())
                .forEach(assessment -> blocks.add(dispatchFailures(assessment, mostNodes)));
        if (!blocks.isEmpty()) {
            blocks.add(
                    0,
                    new Block.Paragraph(Line.of(
                            "This is not a verdict: backends lower most such operators to ones that they convert.")));
        }
        return blocks;
    }

    public static Line verdict(Verdict verdict) {
        return Line.EMPTY.status(verdict.label(), verdict.id());
    }

    public static Line severity(Severity severity) {
        return Line.EMPTY.status(severity.id(), severity.id());
    }

    /** A third-level heading and a list: why, through which lowerings, where, and what to do. */
    static List<Block> finding(Finding finding) {
        Line title = severity(finding.severity())
                .text(" ")
                .plus(Subjects.of(finding.operator()))
                .text(": " + finding.kind().title() + " (" + extent(finding) + ")");
        List<Line> items = new ArrayList<>();
        items.add(Line.of(finding.reason()));
        for (List<Operator> chain : finding.chains()) {
            if (chain.size() > 1) {
                items.add(Line.of("Lowering: ").codes(chain, " -> "));
            }
        }
        List<Occurrence> places = finding.occurrences();
        places.stream().limit(MOST_PLACES).forEach(place -> items.add(Places.at(place)));
        if (places.size() > MOST_PLACES) {
            items.add(Line.of(
                    "And " + Numbers.counted(places.size() - MOST_PLACES, "more place") + ", listed in the JSON."));
        }
        finding.advice().forEach(advice -> items.add(Line.of(advice)));
        List<Block> blocks = new ArrayList<>(List.of(new Block.Heading(3, title), new Block.Bullets(items)));
        blocks.addAll(recipe(finding.recipe()));
        return blocks;
    }

    /** Its code, folded; nothing for null. */
    public static List<Block> recipe(@Nullable Recipe recipe) {
        return recipe == null
                ? List.of()
                : List.of(new Block.Folded(
                        "The code of the recipe " + recipe.name(), List.of(new Block.Python(recipe.code()))));
    }

    private static Block dispatchFailures(Assessment assessment, int mostNodes) {
        Block table = new Block.Table(
                List.of(
                        Column.text("Operator"),
                        Column.number("Calls"),
                        Column.text("Reason"),
                        Column.text("Example"),
                        Column.text("Nodes")),
                assessment.dispatchFailures().stream()
                        .map(failure -> List.of(
                                Line.ofCode(failure.operator()),
                                Numbers.line(failure.nodes().size()),
                                Line.of(failure.reason()),
                                Line.ofCode(failure.example()),
                                nodes(failure.nodes(), mostNodes)))
                        .toList());
        String operators = Numbers.counted(assessment.dispatchFailures().size(), "saved operator");
        return new Block.Folded(assessment.backend() + ": " + operators, List.of(table));
    }

    private static Line nodes(List<String> nodes, int most) {
        Line shown = Line.ofCode(String.join(", ", nodes.subList(0, Math.min(nodes.size(), most))));
        return nodes.size() > most
                ? shown.text(" and " + Numbers.grouped(nodes.size() - most) + " more, listed in the JSON")
                : shown;
    }
}
