package dev.opcompat.site.internal.content;

import dev.opcompat.report.Problem;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/** The files that could not be read. */
public final class ProblemContent {
    public static final String TITLE = "Files that could not be read";

    private ProblemContent() {}

    /** A section on the files that could not be read, or nothing. */
    public static List<Block> problems(List<Problem> problems) {
        return Section.unfolded(List.of(section(problems)));
    }

    public static Block list(List<Problem> problems) {
        return section(problems).body(problems.size());
    }

    static Section section(List<Problem> problems) {
        return Section.list(
                TITLE,
                false,
                problems.stream()
                        .map(problem -> Line.ofCode(problem.file()).text(": " + problem.reason()))
                        .toList());
    }
}
