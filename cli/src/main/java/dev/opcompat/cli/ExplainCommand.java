package dev.opcompat.cli;

import dev.opcompat.report.Explanation;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Say what each backend does with one operator.")
final class ExplainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            paramLabel = "OPERATOR",
            description = "An operator such as aten.add.Tensor, a name such as istft for all of its overloads, or"
                    + " what you write in Python, such as F.interpolate or nn.LayerNorm.")
    private String operator;

    @Mixin
    private BackendOption backends;

    @Mixin
    private FormatOption output;

    @Override
    public Integer call() {
        List<Explanation> explanations = backends.opcompat().explain(operator);
        new Console(spec.commandLine()).print(output.format().renderExplanations(explanations));
        return Console.DONE;
    }
}
