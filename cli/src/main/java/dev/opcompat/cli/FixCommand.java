package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.report.FixReport;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "fix", description = "Write a Python module that rewrites the calls a backend refuses.")
final class FixCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = ".pt2 files, or folders to search for them.")
    private List<Path> files;

    @Option(
            names = "--backend",
            required = true,
            paramLabel = "ID",
            description = "The backend, such as onnxruntime or executorch@1.6, or the path of your own profile.")
    private String backend;

    @Option(
            names = "--output",
            required = true,
            paramLabel = "FILE.py",
            description = "The module to write. Its apply(program) returns the rewritten program.")
    private Path output;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        FixReport report = Opcompat.create().withBackends(List.of(backend)).fix(files, output);
        console.print(format.format().render(report));
        int exitCode = console.finish(report.problems());
        return report.script().isEmpty() ? console.fail("Nothing was written.") : exitCode;
    }
}
