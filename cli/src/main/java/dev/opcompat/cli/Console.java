package dev.opcompat.cli;

import dev.opcompat.report.Problem;
import java.util.List;
import picocli.CommandLine;

/** Where commands write: results to standard output, messages to standard error. */
final class Console {
    static final int DONE = 0;
    static final int BAD_INPUT = 2;

    private final CommandLine command;

    Console(CommandLine command) {
        this.command = command;
    }

    /** Prints a result that ends its own last line. */
    void print(String result) {
        command.getOut().print(result);
        command.getOut().flush();
    }

    /** Prints a message, with no control character that a file could have put there, and gives the exit code. */
    int fail(String message) {
        command.getErr().print("opcompat: " + message.replaceAll("[\\p{Cc}&&[^\\n]]", "?") + "\n");
        command.getErr().flush();
        return BAD_INPUT;
    }

    /** Prints how far a long run has come. */
    void tell(String progress) {
        command.getErr().print("opcompat: " + progress + "\n");
        command.getErr().flush();
    }

    /** Prints a message about input that was usable all the same. */
    void warn(String message) {
        fail("warning: " + message);
    }

    /** Prints a message for each file that could not be read, and gives the exit code. */
    int finish(List<Problem> problems) {
        problems.forEach(problem -> fail(problem.message()));
        return problems.isEmpty() ? DONE : BAD_INPUT;
    }
}
