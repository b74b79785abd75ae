package dev.opcompat.site.internal.content;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The site's first page: every program against every backend. */
public final class IndexContent {
    private IndexContent() {}

    /**
     * Lays out the index.
     *
     * @param pages the page of each program, in the report's order
     * @param comparisonPage null if there is no baseline
     */
    public static List<Block> of(Report report, List<String> pages, @Nullable String comparisonPage) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading(1, "Operator compatibility"));
        blocks.add(
                report.programs().isEmpty()
                        ? new Block.Paragraph(Line.of("No programs were read."))
                        : matrix(report.programs(), pages));
        if (comparisonPage != null) {
            blocks.add(new Block.Paragraph(Line.EMPTY.link("Changes since the baseline", comparisonPage)));
        }
        blocks.addAll(problems(report.problems()));
        return blocks;
    }

    private static Block matrix(List<ProgramReport> programs, List<String> pages) {
        List<String> backends = programs.stream()
                .flatMap(program -> program.backends().stream())
                .map(Assessment::backend)
                .distinct()
                .toList();
        List<Column> columns = new ArrayList<>(List.of(Column.text("Program")));
        backends.forEach(backend -> columns.add(Column.text(backend)));
        columns.addAll(List.of(Column.number("Parameters"), Column.number("Size"), Column.number("Calls")));
        List<List<Line>> rows = new ArrayList<>();
        for (int i = 0; i < programs.size(); i++) {
            ProgramReport program = programs.get(i);
            List<Line> row = new ArrayList<>(List.of(Line.EMPTY.link(program.name(), pages.get(i))));
            backends.forEach(backend -> row.add(verdict(program, backend)));
            row.add(ProgramContent.number(program.weights().parameters().totalElements()));
            row.add(Line.of(Numbers.bytes(program.weights().totalBytes())));
            row.add(ProgramContent.number(program.graph().calls()));
            rows.add(row);
        }
        return new Block.Table(columns, rows);
    }

    static Line verdict(ProgramReport program, String backend) {
        return program.backends().stream()
                .filter(assessment -> assessment.backend().equals(backend))
                .map(assessment -> VerdictContent.verdict(assessment.verdict()))
                .findFirst()
                .orElse(Line.of("not judged"));
    }

    /** A section on the files that could not be read, or nothing. */
    public static List<Block> problems(List<Problem> problems) {
        if (problems.isEmpty()) {
            return List.of();
        }
        return List.of(
                new Block.Heading(2, "Files that could not be read"),
                new Block.Bullets(problems.stream()
                        .map(problem -> Line.ofCode(problem.file()).text(": " + problem.reason()))
                        .toList()));
    }
}
