package dev.opcompat.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "backends", description = "List the bundled backends, or validate your own profile.")
final class BackendsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private BackendOption backends;

    @Mixin
    private FormatOption output;

    @Override
    public Integer call() {
        new Console(spec.commandLine())
                .print(output.format().renderBackends(backends.opcompat().backends()));
        return Console.DONE;
    }
}
