package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.Comparison;
import dev.opcompat.site.Format;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Says what changed in the project's models since their baseline, and writes it as a pull request comment and as JSON.
 * It fails only on a file that cannot be read, never on a change.
 */
@Mojo(name = "diff", defaultPhase = LifecyclePhase.VERIFY, threadSafe = true)
public final class DiffMojo extends BaselineMojo {
    /** The folder for diff.md and diff.json. */
    @Parameter(property = "opcompat.outputDirectory", defaultValue = "${project.build.directory}/opcompat")
    private File outputDirectory;

    @Override
    public void execute() throws MojoFailureException {
        run(() -> {
            ProjectModels source = withEngines(projectModels());
            Path comment = ConfiguredFiles.path(outputDirectory).resolve("diff.md");
            Map<Format, Path> files =
                    Map.of(Format.MARKDOWN, comment, Format.JSON, comment.resolveSibling("diff.json"));
            Comparison comparison = source.resultFiles(List.of()).writeDiff(files, () -> diff(source));
            getLog().info(Format.TEXT.render(comparison).stripTrailing());
            getLog().info("Wrote " + comment);
            failOnAny(comparison.problems());
        });
    }

    private Comparison diff(ProjectModels source) {
        Path earlier = source.baseline()
                .orElseThrow(() -> new OpcompatException(
                        "There is no baseline to compare with. Run opcompat:snapshot on the earlier version,"
                                + " or name one with -Dopcompat.baseline=PATH."));
        return review(source).diff(earlier, source.inspect());
    }
}
