package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.Policy;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Report;
import dev.opcompat.site.CheckFormat;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Fails the build if a model is blocked or uncertain on one of the configured backends. With a baseline, it fails only
 * on what is new, fallbacks included, and on changes to inputs and outputs that break callers.
 */
@Mojo(name = "check", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class CheckMojo extends BaselineMojo {
    private static final String ACCEPTED = "src/opcompat/accepted.yaml";

    /**
     * The lowest severity that fails the build: info, warning, fallback, uncertain or blocked. By default uncertain, or
     * fallback with a baseline.
     */
    @Parameter(property = "opcompat.failOn")
    private @Nullable String failOn;

    /** Other severities for single findings or whole kinds, each written like training-mode=blocked. */
    @Parameter(property = "opcompat.severities")
    private List<String> severities = List.of();

    /**
     * A YAML file of findings that must not fail the build, each with a reason. By default
     * src/opcompat/accepted.yaml, if it exists.
     */
    @Parameter(property = "opcompat.accepted")
    private @Nullable File accepted;

    /** The most parameters that a model may have, such as 25M. */
    @Parameter(property = "opcompat.maxParameters")
    private @Nullable String maxParameters;

    /** The most that a model's parameters, buffers and constants may take, such as 100MB. */
    @Parameter(property = "opcompat.maxBytes")
    private @Nullable String maxBytes;

    /** The most that a model's weights may grow since the baseline, such as 10% or 2x. */
    @Parameter(property = "opcompat.maxGrowth")
    private @Nullable String maxGrowth;

    /** The most TensorRT engines or delegated parts that a backend may split a model into. */
    @Parameter(property = "opcompat.maxEngines")
    private @Nullable String maxEngines;

    /** The smallest share of a model's calls that a backend which splits models must support, such as 95%. */
    @Parameter(property = "opcompat.minCoverage")
    private @Nullable String minCoverage;

    /** Operators that no model may call. */
    @Parameter(property = "opcompat.forbiddenOperators")
    private List<String> forbiddenOperators = List.of();

    /** The folder for check.md, check.json, check.sarif and check-annotations.txt. */
    @Parameter(property = "opcompat.outputDirectory", defaultValue = "${project.build.directory}/opcompat")
    private File outputDirectory;

    @Override
    public void execute() throws MojoFailureException {
        run(() -> {
            Path folder = ConfiguredFiles.path(outputDirectory);
            Map<CheckFormat, Path> files = Map.of(
                    CheckFormat.MARKDOWN, folder.resolve("check.md"),
                    CheckFormat.JSON, folder.resolve("check.json"),
                    CheckFormat.SARIF, folder.resolve("check.sarif"),
                    CheckFormat.GITHUB, folder.resolve("check-annotations.txt"));
            ProjectModels source = withEngines(projectModels());
            conclude(source.resultFiles(acceptedFile().stream().toList()).writeCheck(files, () -> check(source)));
        });
    }

    private CheckResult check(ProjectModels source) {
        Policy policy = policy();
        Report report = source.inspect();
        if (report.programs().isEmpty()
                && report.problems().isEmpty()
                && report.notes().isEmpty()) {
            throw new OpcompatException(NO_MODEL + " A check of nothing does not pass.");
        }
        return review(source).check(report, source.baseline().orElse(null), policy);
    }

    private Optional<Path> acceptedFile() {
        return Optional.ofNullable(accepted)
                .or(() -> Optional.of(new File(project.getBasedir(), ACCEPTED)).filter(File::exists))
                .map(ConfiguredFiles::path);
    }

    private Policy policy() {
        return Policy.DEFAULTS
                .withFailOn(failOn)
                .withSeverities(given(severities))
                .withAcceptedFile(acceptedFile().orElse(null))
                .withMaxParameters(maxParameters)
                .withMaxBytes(maxBytes)
                .withMaxGrowth(maxGrowth)
                .withMaxEngines(maxEngines)
                .withMinCoverage(minCoverage)
                .withForbiddenOperators(given(forbiddenOperators));
    }

    /** The text is one message, so that its lines have no prefix and the suggested entries can be copied. */
    private void conclude(CheckResult result) {
        String text = CheckFormat.TEXT.render(result).stripTrailing();
        if (!result.passed()) {
            getLog().error(text);
            failOnAny(result.problems());
            String hint = acceptedFile().isEmpty() ? " Accepted findings go in " + ACCEPTED + "." : "";
            throw new OpcompatException(text.lines().findFirst().orElseThrow() + " The details are above." + hint);
        }
        if (result.notes().isEmpty()
                && result.items(CheckResult.Status.BELOW_THRESHOLD).stream()
                        .noneMatch(item -> item.id().startsWith("model-"))
                && result.items(CheckResult.Status.BY_PROFILE).isEmpty()) {
            getLog().info(text);
        } else {
            getLog().warn(text);
        }
    }
}
