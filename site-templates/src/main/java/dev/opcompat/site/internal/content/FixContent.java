package dev.opcompat.site.internal.content;

import dev.opcompat.report.Finding;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;

/** What {@code fix} did: the verdicts before and after, the price of each fix, and what remains. */
public final class FixContent {
    private static final int MOST_OPERATORS = 4;

    private FixContent() {}

    public static List<Block> of(FixReport report) {
        List<Block> blocks = new ArrayList<>();
        report.programs().forEach(program -> blocks.addAll(of(program)));
        if (!report.script().isEmpty()) {
            boolean isIdle = report.programs().stream()
                    .allMatch(program -> program.fixes().isEmpty());
            blocks.add(new Block.Heading(2, Line.of("Wrote ").code(report.script())));
            blocks.add(new Block.Paragraph(
                    isIdle
                            ? Line.of("It has no fixes, so its ").code("apply").text(" gives a program back as it is.")
                            : Line.of("Import its ")
                                    .code("apply")
                                    .text(", and lower ")
                                    .code("apply(program)")
                                    .text(" in place of the program.")));
        }
        return blocks;
    }

    private static List<Block> of(FixReport.Program program) {
        List<Block> blocks = new ArrayList<>();
        Line title = Line.of(program.name() + " on " + program.backend() + ": ")
                .plus(VerdictLabel.of(program.verdictBefore(), program.backend())
                        .line());
        blocks.add(new Block.Heading(
                1,
                program.fixes().isEmpty()
                        ? title
                        : title.text(" -> ")
                                .plus(VerdictLabel.of(program.verdictAfter(), program.backend())
                                        .line())));
        if (program.fixes().isEmpty()) {
            boolean runs = program.verdictBefore().compareTo(Verdict.FALLS_BACK) <= 0;
            blocks.add(new Block.Paragraph(
                    Line.of(runs ? "Nothing stops it." : "No recipe that is proven on this backend helps it.")));
        }
        for (FixReport.Fix fix : program.fixes()) {
            Line heading = Line.of(fix.recipe().name());
            blocks.add(new Block.Heading(
                    3,
                    fix.calls() == 0
                            ? heading
                            : heading.text(": " + Numbers.counted(fix.calls(), "call") + " of ")
                                    .plus(Line.someCodes(fix.operators(), MOST_OPERATORS))));
            blocks.add(new Block.Bullets(List.of(
                    Line.of(fix.recipe().summary()), Line.of(fix.recipe().price()))));
        }
        List<Finding> remaining = program.remaining().stream()
                .filter(finding -> finding.severity() != Severity.FALLBACK)
                .toList();
        int fallbacks = program.remaining().size() - remaining.size();
        if (!program.remaining().isEmpty()) {
            blocks.add(new Block.Heading(2, "What remains"));
            if (fallbacks > 0) {
                blocks.add(new Block.Paragraph(Line.of(Numbers.counted(fallbacks, "fallback") + ", which ")
                        .code("inspect")
                        .text(" describes.")));
            }
            remaining.forEach(finding -> blocks.addAll(VerdictContent.finding(finding)));
        }
        return blocks;
    }
}
