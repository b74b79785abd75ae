package dev.opcompat.maven;

import dev.opcompat.report.Report;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import javax.inject.Inject;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProjectHelper;
import org.jspecify.annotations.Nullable;

/**
 * Writes a small text file for each model. Run by hand, it renews the baseline that you commit. Run in a phase, it
 * attaches the snapshots to the build instead, so that later builds can have this release as their baseline.
 */
@Mojo(name = "snapshot", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class SnapshotMojo extends ModelsMojo {
    /**
     * Attaches the snapshots to the build as a zip with the classifier opcompat, and leaves the committed baseline
     * alone. By default true in a phase, because a baseline renewed just before the check would let everything pass.
     */
    @Parameter(property = "opcompat.attach")
    private @Nullable Boolean attach;

    @Parameter(defaultValue = "${mojoExecution}", readonly = true, required = true)
    private MojoExecution execution;

    @Inject
    private MavenProjectHelper helper;

    @Override
    public void execute() throws MojoFailureException {
        run(() -> {
            boolean attaches = Objects.requireNonNullElse(attach, execution.getSource() != MojoExecution.Source.CLI);
            ProjectModels source = withEngines(modelsAsKept());
            Report report = source.inspect();
            report.notes().forEach(getLog()::warn);
            if (report.programs().isEmpty() && report.problems().isEmpty()) {
                getLog().warn(NO_MODEL);
                return;
            }
            Path output = attaches ? archive() : source.snapshotFolder();
            source.opcompat().snapshot(report, output).forEach(file -> getLog().info("Wrote " + file));
            failOnAny(report.problems());
            if (attaches) {
                helper.attachArtifact(project, ReleasedSnapshots.TYPE, ReleasedSnapshots.CLASSIFIER, output.toFile());
            }
        });
    }

    private Path archive() {
        String name =
                project.getBuild().getFinalName() + "-" + ReleasedSnapshots.CLASSIFIER + "." + ReleasedSnapshots.TYPE;
        return new File(project.getBuild().getDirectory(), name).toPath();
    }
}
