package dev.opcompat.it;

import dev.opcompat.cli.Main;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The definitions of the commands. */
final class Commands {
    private Commands() {}

    /** In the order of {@code --help}. */
    static List<CommandSpec> all() {
        return new CommandLine(Main.class)
                .getSubcommands().values().stream()
                        .map(CommandLine::getCommandSpec)
                        .toList();
    }
}
