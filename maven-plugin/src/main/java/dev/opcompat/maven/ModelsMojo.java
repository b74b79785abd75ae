package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.PartitionOptions;
import dev.opcompat.Review;
import dev.opcompat.report.Problem;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.jspecify.annotations.Nullable;

/** The parameters of every goal that reads a project's models. */
abstract class ModelsMojo extends AbstractMojo {
    static final String NO_MODEL =
            "No model under src. Put a .pt2 file there, or name one with -Dopcompat.models=PATH.";

    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    /** Programs, or folders to search for them. By default, every program under src and the resource folders. */
    @Parameter(property = "opcompat.models")
    List<File> models = List.of();

    /**
     * Earlier versions to compare with: a snapshot, a program, or a folder of them paired with the models by name. By
     * default src/opcompat/baseline, if it exists.
     */
    @Parameter(property = "opcompat.baseline")
    @Nullable
    File baseline;

    /**
     * Takes the baseline from the snapshots attached to a release instead: a version or a range of this project, or
     * group:artifact:version.
     */
    @Parameter(property = "opcompat.baselineRelease")
    private @Nullable String baselineRelease;

    /** Backends such as onnx or onnx@2.13, or paths of profiles. By default, every bundled backend. */
    @Parameter(property = "opcompat.backends")
    List<String> backends = List.of();

    /** Does nothing when true. */
    @Parameter(property = "opcompat.skip", defaultValue = "false")
    boolean skip;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    private RepositorySystemSession repositorySession;

    @Inject
    private RepositorySystem repositorySystem;

    final ProjectModels projectModels() {
        File earlier = baselineRelease == null || baselineRelease.isBlank()
                ? baseline
                : new ReleasedSnapshots(project, repositorySystem, repositorySession).resolve(baselineRelease);
        return new ProjectModels(project, models, earlier, backends);
    }

    /** Snapshots and budgets count engines, so they need partitions. */
    static ProjectModels withEngines(ProjectModels source) {
        return source.with(opcompat -> opcompat.withPartitions(PartitionOptions.DEFAULTS));
    }

    final Review review(ProjectModels source) {
        return source.opcompat().review(project.getBasedir().toPath());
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

    static void failOnAny(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new OpcompatException(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
        }
    }
}
