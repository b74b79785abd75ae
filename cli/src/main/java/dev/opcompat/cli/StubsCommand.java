package dev.opcompat.cli;

import dev.opcompat.codegen.stubs.Stubs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "stubs", description = "Write the C++ that registers your own backend's kernels with PyTorch.")
final class StubsCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Option(
            names = {"-s", "--source-yaml", "--source_yaml"},
            required = true,
            paramLabel = "FILE",
            description = "The YAML file that names the backend and lists its operators.")
    private Path sourceYaml;

    @Option(
            names = {"-o", "--output-dir", "--output_dir"},
            paramLabel = "DIR",
            description = "The folder for the C++ files. Optional with --dry-run or --program.")
    private @Nullable Path outputFolder;

    @Option(
            names = {"--dry-run", "--dry_run"},
            arity = "0..1",
            fallbackValue = "true",
            paramLabel = "true|false",
            description = "Check everything, but write nothing.")
    private String dryRun = "false";

    @Option(
            names = {"--impl-path", "--impl_path"},
            arity = "1..*",
            paramLabel = "FILE",
            description = "Check that these C++ files define exactly the listed kernels.")
    private List<Path> implFiles = new ArrayList<>();

    @Option(
            names = "--program",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Print the kernels that the backend still needs to run these .pt2 files.")
    private List<Path> programs = new ArrayList<>();

    @Option(
            names = {"--native-functions", "--native_functions"},
            paramLabel = "FILE",
            description = "The native_functions.yaml of the PyTorch that you build against. Default: PyTorch 2.13's"
                    + " operators.")
    private @Nullable Path nativeFunctions;

    @Option(
            names = "--tags",
            paramLabel = "FILE",
            description = "The tags.yaml that goes with --native-functions. Default: the one beside it.")
    private @Nullable Path tags;

    @Mixin
    private FormatOption format;

    @Override
    public Integer call() {
        boolean dry = isDryRun();
        if (outputFolder == null && !dry && programs.isEmpty()) {
            throw usage("Missing required option: '--output-dir=DIR'");
        }
        Stubs stubs = Stubs.of(sourceYaml).withImplFiles(implFiles).withPrograms(programs);
        if (nativeFunctions != null) {
            stubs = stubs.withNativeFunctions(nativeFunctions, tags);
        } else if (tags != null) {
            throw usage("--tags goes with --native-functions.");
        }
        if (programs.isEmpty() && spec.commandLine().getParseResult().hasMatchedOption("--format")) {
            throw usage("--format goes with --program.");
        }
        GeneratorOutput output = new GeneratorOutput(spec.commandLine(), stubs.generate());
        String written = outputFolder == null || dry ? output.pretendToWrite() : output.writeTo(outputFolder);
        return programs.isEmpty() ? output.print(written) : output.printSummary(format);
    }

    private boolean isDryRun() {
        return switch (dryRun.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0", "" -> false;
            default -> throw usage("--dry-run takes true or false, not '" + dryRun + "'.");
        };
    }

    private ParameterException usage(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
