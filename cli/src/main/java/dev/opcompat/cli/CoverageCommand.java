package dev.opcompat.cli;

import dev.opcompat.report.Coverage;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "coverage", description = "Show how much of an operator set each backend supports.")
final class CoverageCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = "--opset",
            paramLabel = "SET",
            description = "aten (Core ATen, the default), prims, python, or a text file of operator names.")
    private String opset = "aten";

    @Mixin
    private BackendOption backends;

    @Mixin
    private FormatOption output;

    @Override
    public Integer call() {
        List<Coverage> coverages = backends.opcompat().coverage(opset);
        new Console(spec.commandLine()).print(output.format().renderCoverage(coverages));
        return Console.DONE;
    }
}
