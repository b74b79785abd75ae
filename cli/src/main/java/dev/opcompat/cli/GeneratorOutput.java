package dev.opcompat.cli;

import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.Summary;
import java.nio.file.Path;
import picocli.CommandLine;

/** Shows and writes what either code generator made. */
final class GeneratorOutput {
    private static final String NO_FILES = "The backend lists no operators, so there is nothing to write.";

    private final Console console;
    private final Generated<?> generated;

    /** Prints the generator's warnings. */
    GeneratorOutput(CommandLine command, Generated<?> generated) {
        this.console = new Console(command);
        this.generated = generated;
        generated.warnings().forEach(console::warn);
    }

    /** Writes the files, and says so in a sentence. */
    String writeTo(Path folder) {
        int all = generated.files().size();
        int changed = generated.writeTo(folder).size();
        if (all == 0) {
            return NO_FILES;
        }
        if (changed == 0) {
            return (all == 1 ? "The file in " + folder + " is" : "The " + all + " files in " + folder + " are")
                    + " up to date.";
        }
        String files = all == 1 ? "1 file" : all + " files";
        return "Wrote " + (changed == all ? "" : changed + " of ") + files + " to " + folder + ".";
    }

    String pretendToWrite() {
        return generated.files().isEmpty()
                ? NO_FILES
                : "Would write " + String.join(", ", generated.files().keySet()) + ".";
    }

    int print(String line) {
        console.print(line + "\n");
        return Console.DONE;
    }

    int printSummary(FormatOption option) {
        Summary summary = generated.summary();
        console.print(
                switch (option.format()) {
                    case JSON -> summary.toJson();
                    case MARKDOWN -> summary.toMarkdown();
                    default -> summary.toText();
                });
        return Console.DONE;
    }
}
