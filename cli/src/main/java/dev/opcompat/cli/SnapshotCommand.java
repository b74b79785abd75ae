package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "snapshot", description = "Write a small text file for each model, to commit as its baseline.")
final class SnapshotCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description = "Model files (.pt2, .pte, .onnx), or folders to search for them.")
    private List<Path> files;

    @Option(
            names = "--output",
            required = true,
            paramLabel = "FILE|DIR",
            description = "A folder or a .zip file. For a single model, any other name with an extension is the"
                    + " snapshot itself.")
    private Path output;

    @Mixin
    private BackendOption backends;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        Opcompat opcompat = backends.opcompat().withPartitions(PartitionOptions.DEFAULTS);
        Report report = opcompat.inspect(files);
        report.notes().forEach(console::tell);
        opcompat.snapshot(report, output).forEach(file -> console.print("Wrote " + shown(file) + "\n"));
        return console.finish(report.problems());
    }

    /** With LANG=C, only a path's URI keeps the non-ASCII letters that a program's name brought into it. */
    private String shown(Path file) {
        return file.toString().indexOf('\uFFFD') < 0
                ? file.toString()
                : output + "/" + output.toUri().relativize(file.toUri()).getPath();
    }
}
