package dev.opcompat.cli;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.Problem;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;

/** Where commands write: results to standard output, messages to standard error. */
final class Console {
    static final int DONE = 0;
    static final int BAD_INPUT = 2;

    private final PrintWriter out;
    private final PrintWriter err;

    Console(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    Console(CommandLine command) {
        this(command.getOut(), command.getErr());
    }

    /** Prints a result that ends its own last line. */
    void print(String result) {
        out.print(result);
        out.flush();
    }

    /**
     * Prints a message, with no control character that a file could have put there. Every line has the prefix, so that
     * none can start like a CI system's command.
     */
    void tell(String message) {
        err.print("opcompat: " + message.replaceAll("[\\p{Cc}&&[^\\n]]", "?").replace("\n", "\nopcompat: ") + "\n");
        err.flush();
    }

    /** Prints a message, and gives the exit code. */
    int fail(String message) {
        tell(message);
        return BAD_INPUT;
    }

    /** Even a bug exits with 2, because 1 tells a build that a model failed its check. */
    int explain(Throwable error) {
        if (error instanceof OpcompatException) {
            return fail(String.valueOf(error.getMessage()));
        }
        error.printStackTrace(err);
        return fail("this is a bug in opcompat. Please report it with the lines above.");
    }

    /** Prints a message about input that was usable all the same. */
    void warn(String message) {
        tell("warning: " + message);
    }

    /** Prints a message for each file that could not be read, and gives the exit code. */
    int finish(List<Problem> problems) {
        problems.forEach(problem -> tell(problem.message()));
        return problems.isEmpty() ? DONE : BAD_INPUT;
    }
}
