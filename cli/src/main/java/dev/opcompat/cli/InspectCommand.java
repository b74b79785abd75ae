package dev.opcompat.cli;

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

@Command(name = "inspect", description = "Say whether each backend takes a model, and what stops it.")
final class InspectCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description = "Model files (.pt2, .pte, .onnx), or folders to search for them.")
    private List<Path> files;

    @Mixin
    private BackendOption backends;

    @Mixin
    private FormatOption output;

    @Option(names = "--all", description = "Print every finding in full, and the tables of weights and operators.")
    private boolean all;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        WarmUp.start(() -> output.format().render(new Report(List.of(), List.of())));
        Report report = backends.opcompat().inspect(files);
        report.notes().forEach(console::tell);
        console.print(all ? output.format().render(report) : output.format().renderBriefly(report));
        return console.finish(report.problems());
    }
}
