package dev.opcompat.cli;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.DryRun;
import dev.opcompat.site.ResultFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "dry-run",
        description = "Forecast how programs split into engines.",
        footer = "With no --backend, it takes the bundled backends that build engines.")
final class DryRunCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = "Programs, or folders to search for them.")
    private List<Path> files;

    @Option(names = "--lowered", description = "The programs are lowered already: take them as they are.")
    private boolean lowered;

    @Option(
            names = "--require-full-compilation",
            description = "Exit with 2 unless every operator is supported. If all are, ignore the minimum block size."
                    + " Needs --backend.")
    private boolean requireFullCompilation;

    @Option(names = "--output", paramLabel = "FILE", description = "Write the result here, replacing the file whole.")
    private @Nullable Path file;

    @Mixin
    private PartitionOption partitions;

    @Mixin
    private BackendOption backends;

    @Mixin
    private FormatOption output;

    @Override
    public Integer call() {
        if (requireFullCompilation && backends.ids().isEmpty()) {
            // Or a backend that a later release bundles would change the exit code.
            throw new OpcompatException(
                    "--require-full-compilation needs a backend. Name one, as in --backend tensorrt.");
        }
        Console console = new Console(spec.commandLine());
        DryRun run = backends.opcompat()
                .withPartitions(
                        partitions.options().withLowered(lowered).withRequireFullCompilation(requireFullCompilation))
                .dryRun(files);
        if (file == null) {
            console.print(output.format().render(run));
        } else if (!run.programs().isEmpty()) { // A mistyped path must not replace a good result with none.
            ResultFiles.sparing(backends.opcompat().filesRead(files)).write(run, output.format(), file);
            console.print("Wrote " + file + "\n");
        }
        return console.finish(run.problems());
    }
}
