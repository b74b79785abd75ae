package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Severity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Writes the distribution's completion script for bash and zsh; the build runs it. The values of options are added here
 * rather than to their definitions, which every run of the command pays for.
 */
public final class Completion {
    private Completion() {}

    /** The one argument is the file to write. */
    public static void main(String[] args) throws IOException {
        CommandLine root = new CommandLine(Main.class);
        for (CommandLine command : root.getSubcommands().values()) {
            CommandSpec spec = command.getCommandSpec();
            for (OptionSpec option : List.copyOf(spec.options())) {
                List<String> values = valuesOf(option);
                if (!values.isEmpty()) {
                    spec.remove(option);
                    spec.addOption(
                            option.toBuilder().completionCandidates(values).build());
                }
            }
        }
        Files.writeString(
                Path.of(args[0]), AutoComplete.bash(root.getCommandName(), root).replace("\r\n", "\n"));
    }

    private static List<String> valuesOf(OptionSpec option) {
        return switch (option.longestName()) {
            case "--backend" -> backends();
            case "--opset" -> List.of("aten", "prims", "python");
            case "--fail-on" -> lowerCase(Severity.values());
            default -> option.type().isEnum() ? lowerCase(option.type().getEnumConstants()) : List.of();
        };
    }

    /** Bare names only: bash takes an @ for the end of a word. */
    private static List<String> backends() {
        return Opcompat.create().backends().stream()
                .map(Backend::id)
                .map(id -> id.replaceFirst("@.*", ""))
                .distinct()
                .toList();
    }

    private static List<String> lowerCase(Object[] constants) {
        return Stream.of(constants)
                .map(constant -> constant.toString().toLowerCase(Locale.ROOT))
                .toList();
    }
}
