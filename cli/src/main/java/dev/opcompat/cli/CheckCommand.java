package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.Policy;
import dev.opcompat.report.CheckResult;
import dev.opcompat.site.CheckFormat;
import dev.opcompat.site.ResultFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = "Exit with 1 if a model is blocked or uncertain on a backend. With a baseline, only if it"
                + " got worse.")
final class CheckCommand implements Callable<Integer> {
    private static final int REFUSED = 1;

    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description = "Model files (.pt2, .pte, .onnx), or folders to search for them.")
    private List<Path> files;

    @Option(
            names = "--baseline",
            paramLabel = "FILE|DIR",
            description = "Snapshots or earlier model files. Only what is new since then fails.")
    private @Nullable Path baseline;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "The lowest severity that fails the check: info, warning, fallback, uncertain or blocked."
                    + " Default: uncertain, or fallback with a baseline.")
    private @Nullable String failOn;

    @Option(
            names = "--severity",
            paramLabel = "ID=SEVERITY",
            description = "Give one finding, or a whole kind, another severity, as in training-mode=blocked.")
    private List<String> severities = new ArrayList<>();

    @Option(
            names = "--accepted",
            paramLabel = "FILE",
            description = "A YAML file of findings that must not fail the check, each with a reason.")
    private @Nullable Path accepted;

    @Option(
            names = "--max-parameters",
            paramLabel = "COUNT",
            description = "Fail if a model has more parameters than this, such as 25M.")
    private @Nullable String maxParameters;

    @Option(
            names = "--max-bytes",
            paramLabel = "SIZE",
            description = "Fail if a model's weights take more than this, such as 100MB.")
    private @Nullable String maxBytes;

    @Option(
            names = "--max-growth",
            paramLabel = "GROWTH",
            description = "Fail if a model's weights grew by more than this since the baseline, such as 10%% or 2x.")
    private @Nullable String maxGrowth;

    @Option(
            names = "--max-engines",
            paramLabel = "COUNT",
            description = "Fail if a backend splits a model into more TensorRT engines or delegated parts than this.")
    private @Nullable String maxEngines;

    @Option(
            names = "--min-coverage",
            paramLabel = "SHARE",
            description = "Fail if a backend that splits models supports a smaller share of a model's calls than"
                    + " this, such as 95%%.")
    private @Nullable String minCoverage;

    @Option(
            names = "--forbid",
            paramLabel = "OPERATOR",
            split = ",",
            description = "Fail if a model calls this operator. Repeat it for several.")
    private List<String> forbidden = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, markdown, sarif, or github for annotations.")
    private CheckFormat format = CheckFormat.TEXT;

    @Option(
            names = "--markdown",
            paramLabel = "FILE",
            description = "Also write the result to this file, as a comment for a pull request.")
    private @Nullable Path markdown;

    @Option(
            names = "--sarif",
            paramLabel = "FILE",
            description = "Also write the result to this file as SARIF, for code scanning.")
    private @Nullable Path sarif;

    // Review refuses an empty list, after the result of an earlier run has been removed.
    @Option(
            names = "--backend",
            paramLabel = "ID",
            split = ",",
            description = "Required. A backend that you deploy to, such as onnx or onnx@2.13, or the path of your"
                    + " own profile. Repeat it for several.")
    private List<String> backends = new ArrayList<>();

    @Mixin
    private RepositoryOption repository;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        Opcompat opcompat = Opcompat.create()
                .withBackends(backends)
                .withPartitions(PartitionOptions.DEFAULTS)
                .withExcluded(PathArguments.given(baseline));
        List<Path> inputs = new ArrayList<>(files);
        inputs.addAll(PathArguments.given(baseline, accepted));
        Map<CheckFormat, Path> outputs = new EnumMap<>(CheckFormat.class);
        Optional.ofNullable(markdown).ifPresent(file -> outputs.put(CheckFormat.MARKDOWN, file));
        Optional.ofNullable(sarif).ifPresent(file -> outputs.put(CheckFormat.SARIF, file));
        CheckResult result = ResultFiles.sparing(opcompat.filesRead(inputs)).writeCheck(outputs, () -> {
            Policy policy = policy();
            CheckResult checked = opcompat.review(repository.folder()).check(opcompat.inspect(files), baseline, policy);
            console.print(format.render(checked));
            return checked;
        });
        return result.problems().isEmpty() && !result.passed() ? REFUSED : console.finish(result.problems());
    }

    private Policy policy() {
        return Policy.DEFAULTS
                .withFailOn(failOn)
                .withSeverities(severities)
                .withAcceptedFile(accepted)
                .withMaxParameters(maxParameters)
                .withMaxBytes(maxBytes)
                .withMaxGrowth(maxGrowth)
                .withMaxEngines(maxEngines)
                .withMinCoverage(minCoverage)
                .withForbiddenOperators(forbidden);
    }
}
