package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Comparison;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "diff", description = "Show what changed between two versions of your models.")
final class DiffCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            index = "0",
            paramLabel = "BEFORE",
            description = "The earlier model file, snapshot, or folder of them.")
    private Path before;

    @Parameters(index = "1", paramLabel = "AFTER", description = "The later model file, snapshot, or folder of them.")
    private Path after;

    @Mixin
    private BackendOption backends;

    @Mixin
    private FormatOption output;

    @Mixin
    private RepositoryOption repository;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        Opcompat opcompat = backends.opcompat().withPartitions(PartitionOptions.DEFAULTS);
        Comparison comparison = opcompat.review(repository.folder()).diff(before, after);
        // A side that could not be read must not look as if its programs had been removed.
        if (comparison.problems().isEmpty() || !comparison.pairs().isEmpty()) {
            console.print(output.format().render(comparison));
        }
        return console.finish(comparison.problems());
    }
}
