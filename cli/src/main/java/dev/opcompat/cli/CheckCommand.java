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
        description = "Exit with 1 if a program is blocked or uncertain on a backend, or is worse than its baseline."
                + " It needs --backend.")
final class CheckCommand implements Callable<Integer> {
    private static final int REFUSED = 1;

    @Spec
    private CommandSpec spec;

    @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = "Programs, or folders to search for them.")
    private List<Path> files;

    @Option(
            names = "--baseline",
            paramLabel = "FILE|DIR",
            description = "Snapshots or earlier programs. Only what is new since then fails.")
    private @Nullable Path baseline;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "The least that fails: info, warning, fallback, uncertain or blocked."
                    + " Default: uncertain, or fallback with a baseline.")
    private @Nullable String failOn;

    @Option(
            names = "--severity",
            paramLabel = "ID=SEVERITY",
            description = "Overrides the severity of a finding or a kind, as in training-mode=blocked.")
    private List<String> severities = new ArrayList<>();

    @Option(names = "--accepted", paramLabel = "FILE", description = "A YAML file of accepted findings.")
    private @Nullable Path accepted;

    @Option(names = "--max-parameters", paramLabel = "COUNT", description = "A budget such as 25M.")
    private @Nullable String maxParameters;

    @Option(names = "--max-bytes", paramLabel = "SIZE", description = "A budget for all weights, such as 100MB.")
    private @Nullable String maxBytes;

    @Option(
            names = "--max-growth",
            paramLabel = "GROWTH",
            description = "A budget for all weights relative to the baseline, such as 10%% more or 2x.")
    private @Nullable String maxGrowth;

    @Option(
            names = "--max-engines",
            paramLabel = "COUNT",
            description = "The most engines that a backend may build, or delegated parts in a .pte.")
    private @Nullable String maxEngines;

    @Option(
            names = "--min-coverage",
            paramLabel = "SHARE",
            description = "The least share of calls that a backend with engines must support, such as 95%%.")
    private @Nullable String minCoverage;

    @Option(
            names = "--forbid",
            paramLabel = "OPERATOR",
            split = ",",
            description = "An operator that must not be called.")
    private List<String> forbidden = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, markdown, sarif, or github for annotations.")
    private CheckFormat format = CheckFormat.TEXT;

    @Option(
            names = "--markdown",
            paramLabel = "FILE",
            description = "Also write the pull request comment to this file.")
    private @Nullable Path markdown;

    @Option(names = "--sarif", paramLabel = "FILE", description = "Also write SARIF to this file.")
    private @Nullable Path sarif;

    @Mixin
    private BackendOption backends;

    @Mixin
    private RepositoryOption repository;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        Opcompat opcompat = backends.opcompat()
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
