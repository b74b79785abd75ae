package dev.opcompat.maven;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Problem;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The parameters of every goal that reads a project's models. */
abstract class ModelsMojo extends AbstractMojo {
    static final String NO_MODEL =
            "No model under src. Put a .pt2, .pte or .onnx file there, or name one with -Dopcompat.models=PATH.";

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    /** Model files, or folders to search for them. By default, every model under src and the resource folders. */
    @Parameter(property = "opcompat.models")
    private List<File> models = List.of();

    /**
     * Earlier versions to compare with: a snapshot, a model file, or a folder of them, which are matched to the models
     * by name. By
     * default src/opcompat/baseline, if it exists.
     */
    @Parameter(property = "opcompat.baseline")
    private @Nullable File baseline;

    /** Backends such as onnx or onnx@2.13, or paths of your own profiles. By default, every bundled backend; the check
     * goal has no default. */
    @Parameter(property = "opcompat.backends")
    private List<String> backends = List.of();

    /** Skips the goal. */
    @Parameter(property = "opcompat.skip", defaultValue = "false")
    boolean skip;

    private final Map<MavenProject, Opcompat> withRuntime = new HashMap<>();

    /** The models, with the baseline that the project itself keeps. */
    final ProjectModels modelsAsKept() {
        return new ProjectModels(project, models, baseline, backends)
                .with(settings -> withRuntimeOf(project, settings));
    }

    /** A goal may ask for a project's models several times, but each message is logged only once. */
    final Opcompat withRuntimeOf(MavenProject module, Opcompat settings) {
        return withRuntime.computeIfAbsent(
                module, unused -> RuntimeDependency.appliedTo(settings, given(backends), module, getLog()));
    }

    /** Snapshots and budgets count engines, so they need partitions. */
    static ProjectModels withEngines(ProjectModels source) {
        return source.with(opcompat -> opcompat.withPartitions(PartitionOptions.DEFAULTS));
    }

    /** Runs a goal's work unless it is skipped. Bad input fails the build with its message alone. */
    final void run(Runnable work) throws MojoFailureException {
        if (skip) {
            getLog().info("Skipped, as opcompat.skip is set.");
            return;
        }
        try {
            work.run();
        } catch (OpcompatException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }

    /** Maven passes an empty element as null, and keeps the spaces after a comma. */
    static List<String> given(List<String> values) {
        return values.stream().filter(Objects::nonNull).map(String::strip).toList();
    }

    static void failOnAny(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new OpcompatException(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
        }
    }
}
