package dev.opcompat.cli;

import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The command without its subcommands, and what they inherit from it. */
@Command(
        name = "opcompat",
        description = "Says whether an exported PyTorch model runs on a backend, what stops it, and how to fix it.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = RootCommand.Version.class,
        synopsisSubcommandLabel = "COMMAND")
class RootCommand {
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = RootCommand.class.getPackage().getImplementationVersion();
            return new String[] {"opcompat " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
