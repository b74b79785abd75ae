package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;

/**
 * What a written Python module does for each program.
 *
 * @param script the module's path; empty if none was written, because a file could not be read
 */
public record FixReport(String script, List<Program> programs, List<Problem> problems) {
    public FixReport {
        programs = List.copyOf(programs);
        problems = List.copyOf(problems);
    }

    /**
     * One program. The file and the name are those of a {@link ProgramReport}.
     *
     * @param remaining the findings that it has after the fixes
     */
    public record Program(
            String file,
            String name,
            String backend,
            Verdict verdictBefore,
            Verdict verdictAfter,
            List<Fix> fixes,
            List<Finding> remaining) {

        public Program {
            fixes = List.copyOf(fixes);
            remaining = List.copyOf(remaining);
        }
    }

    /** A recipe, and the calls that it rewrites. It has none if it edits the program as a whole. */
    public record Fix(Recipe recipe, List<Operator> operators, int calls) {
        public Fix {
            operators = List.copyOf(operators);
        }
    }
}
