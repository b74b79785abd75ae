package dev.opcompat.cli;

import dev.opcompat.OpcompatException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code opcompat} command. */
@Command(
        name = "opcompat",
        description = "Says whether an exported PyTorch program runs on a backend, and what stops it.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            InspectCommand.class,
            ReportCommand.class,
            SnapshotCommand.class,
            DiffCommand.class,
            CheckCommand.class,
            DryRunCommand.class,
            CoverageCommand.class,
            BackendsCommand.class,
            ExplainCommand.class,
            OplistCommand.class,
            StubsCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(run(utf8(FileDescriptor.out), utf8(FileDescriptor.err), args));
    }

    /** Runs one command and gives its exit code. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        CommandLine commandLine = new CommandLine(new Main())
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false) // A file's name may start with @.
                .setExecutionExceptionHandler(Main::explain);
        Console console = new Console(commandLine);
        try {
            int exitCode = commandLine.execute(args);
            return out.checkError() ? console.fail("standard output could not be written.") : exitCode;
        } catch (OutOfMemoryError e) {
            return console.fail("out of memory. Give Java more, as in java -Xmx2g -jar opcompat.jar.");
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** Even a bug exits with 2, because 1 tells a build that a model failed its check. */
    private static int explain(Exception error, CommandLine command, ParseResult parsed) {
        if (error instanceof OpcompatException) {
            return new Console(command).fail(String.valueOf(error.getMessage()));
        }
        error.printStackTrace(command.getErr());
        return new Console(command).fail("this is a bug in opcompat. Please report it with the lines above.");
    }

    /** The same bytes whatever the locale. */
    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8));
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"opcompat " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
