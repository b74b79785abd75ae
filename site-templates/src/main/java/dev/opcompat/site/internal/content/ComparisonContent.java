package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What changed since a baseline. */
public final class ComparisonContent {
    private ComparisonContent() {}

    public static List<Block> of(Comparison comparison) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading(1, "Comparison"));
        programs("Added", comparison.added(), blocks);
        programs("Removed", comparison.removed(), blocks);
        for (ProgramDiff pair : comparison.pairs()) {
            blocks.add(new Block.Heading(2, pair.after().name()));
            blocks.add(new Block.Paragraph(Line.of("From ")
                    .code(pair.before().file())
                    .text(" to ")
                    .code(pair.after().file())));
            verdicts(pair, blocks);
            operators(pair, blocks);
        }
        blocks.addAll(IndexContent.problems(comparison.problems()));
        return blocks;
    }

    private static void programs(String change, List<ProgramReport> programs, List<Block> blocks) {
        if (!programs.isEmpty()) {
            List<String> names = programs.stream().map(ProgramReport::name).toList();
            blocks.add(new Block.Paragraph(Line.of(change + " " + Numbers.counted(names.size(), "program") + ": ")
                    .codes(names, ", ")));
        }
    }

    private static void verdicts(ProgramDiff pair, List<Block> blocks) {
        List<List<Line>> rows = pair.after().backends().stream()
                .map(assessment -> List.of(
                        Line.of(assessment.backend()),
                        IndexContent.verdict(pair.before(), assessment.backend()),
                        VerdictContent.verdict(assessment.verdict())))
                .toList();
        if (!rows.isEmpty()) {
            blocks.add(new Block.Table(
                    Stream.of("Backend", "Before", "After").map(Column::text).toList(), rows));
        }
    }

    private static void operators(ProgramDiff pair, List<Block> blocks) {
        List<List<Line>> rows = new ArrayList<>();
        pair.onlyInAfter().forEach(operator -> rows.add(row("added", operator, pair)));
        pair.onlyInBefore().forEach(operator -> rows.add(row("removed", operator, pair)));
        pair.changedCounts()
                .forEach(change ->
                        rows.add(row(change.after() > change.before() ? "more" : "fewer", change.operator(), pair)));
        List<Column> columns = List.of(
                Column.text("Change"), Column.text("Operator"), Column.number("Before"), Column.number("After"));
        blocks.add(
                rows.isEmpty()
                        ? new Block.Paragraph(Line.of("Both call the same operators equally often."))
                        : new Block.Table(columns, rows));
    }

    private static List<Line> row(String change, Operator operator, ProgramDiff pair) {
        return List.of(
                Line.of(change),
                Line.ofCode(operator),
                ProgramContent.number(pair.before().graph().operators().getOrDefault(operator, 0)),
                ProgramContent.number(pair.after().graph().operators().getOrDefault(operator, 0)));
    }
}
