package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.report.DryRun;
import dev.opcompat.site.ResultFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "dry-run", description = "Forecast which parts of a model a backend takes, and which fall back.")
final class DryRunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = ".pt2 files, or folders to search for them.")
    private List<Path> files;

    @Option(names = "--lowered", description = "Take the graphs as they were saved, because they are lowered already.")
    private boolean lowered;

    @Option(
            names = "--require-full-compilation",
            description = "Exit with 2 unless the backend supports every call. If it does, ignore --min-block-size."
                    + " Needs --backend.")
    private boolean requireFullCompilation;

    @Option(
            names = "--output",
            paramLabel = "FILE",
            description = "Write the result to this file instead of printing it.")
    private @Nullable Path file;

    @Mixin
    private PartitionOption partitions;

    @Option(
            names = "--backend",
            paramLabel = "ID",
            split = ",",
            description = "A backend, such as tensorrt, or the path of your own profile. Repeat it for several."
                    + " Default: the bundled backends that split models.")
    private List<String> backends = new ArrayList<>();

    @Mixin
    private FormatOption output;

    @Override
    public Integer call() {
        if (requireFullCompilation && backends.isEmpty()) {
            // With the default, the exit code would change when a later release bundles another backend.
            throw new OpcompatException(
                    "--require-full-compilation needs a backend. Name one, as in --backend tensorrt.");
        }
        Console console = new Console(spec.commandLine());
        Opcompat opcompat = Opcompat.create().withBackends(backends);
        DryRun run = opcompat.withPartitions(
                        partitions.options().withLowered(lowered).withRequireFullCompilation(requireFullCompilation))
                .dryRun(files);
        if (file == null) {
            console.print(output.format().render(run));
        } else if (!run.programs().isEmpty()) { // A mistyped path must not replace a good result with none.
            ResultFiles.sparing(opcompat.filesRead(files)).write(run, output.format(), file);
            console.print("Wrote " + file + "\n");
        }
        return console.finish(run.problems());
    }
}
