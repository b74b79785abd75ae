package dev.opcompat.internal.json;

import dev.opcompat.report.Problem;
import java.util.List;

/** A file that could not be read. */
record ProblemJson(String file, String reason) {
    static List<ProblemJson> of(List<Problem> problems) {
        return Json.each(problems, problem -> new ProblemJson(problem.file(), problem.reason()));
    }
}
