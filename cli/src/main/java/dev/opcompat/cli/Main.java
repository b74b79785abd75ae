package dev.opcompat.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.ParseResult;

/** The {@code opcompat} command. */
@Command(
        subcommands = {
            InspectCommand.class,
            FixCommand.class,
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
public final class Main extends RootCommand {
    private Main() {}

    public static void main(String[] args) {
        WarmUp.before(args);
        // Else picocli loads the classes of every type that it can convert to, and looks for Groovy.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        PrintWriter out = utf8(FileDescriptor.out);
        PrintWriter err = utf8(FileDescriptor.err);
        System.exit(Utf8Restart.isNeeded(args) ? Utf8Restart.run(new Console(out, err)) : run(out, err, args));
    }

    /** Runs one command and gives its exit code. */
    static int run(PrintWriter out, PrintWriter err, String... args) {
        Console console = new Console(out, err);
        try {
            int exitCode = execute(out, err, args);
            return out.checkError() ? console.fail("standard output could not be written.") : exitCode;
        } catch (OutOfMemoryError e) {
            return console.fail("out of memory. Give Java more, as with -Xmx2g in JDK_JAVA_OPTIONS.");
        } catch (Error e) {
            return console.explain(e);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int execute(PrintWriter out, PrintWriter err, String[] args) {
        Console console = new Console(out, err);
        return commandLineFor(args)
                .registerConverter(Path.class, new PathConverter())
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false) // A file's name may start with @.
                .setExecutionExceptionHandler(new ErrorHandler(console))
                .execute(args);
    }

    // These two are no lambdas: one keeps its picocli interface, and all that implement it, out of the class archive.
    private static final class PathConverter implements ITypeConverter<Path> {
        @Override
        public Path convert(String argument) {
            return PathArguments.parse(argument);
        }
    }

    private record ErrorHandler(Console console) implements IExecutionExceptionHandler {
        @Override
        public int handleExecutionException(Exception error, CommandLine command, ParseResult parsed) {
            return console.explain(error);
        }
    }

    /** Picocli reads each subcommand's options by reflection, so it gets only the one that is named. */
    private static CommandLine commandLineFor(String[] args) {
        for (Class<?> subcommand : Main.class.getAnnotation(Command.class).subcommands()) {
            if (args.length > 0
                    && args[0].equals(subcommand.getAnnotation(Command.class).name())) {
                return new CommandLine(new RootCommand()).addSubcommand(subcommand);
            }
        }
        return new CommandLine(new Main());
    }

    /** The same bytes whatever the locale. */
    private static PrintWriter utf8(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), StandardCharsets.UTF_8));
    }
}
