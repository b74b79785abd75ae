package dev.opcompat.maven;

import dev.opcompat.Review;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.jspecify.annotations.Nullable;

/** The parameters of every goal that compares a project's models with a baseline. */
abstract class BaselineMojo extends ModelsMojo {
    /**
     * Compares with the snapshots that an earlier release attached, in place of baseline. Name a version or a version
     * range of this project, or group:artifact:version.
     */
    @Parameter(property = "opcompat.baselineRelease")
    private @Nullable String baselineRelease;

    @Parameter(defaultValue = "${repositorySystemSession}", readonly = true, required = true)
    private RepositorySystemSession repositorySession;

    @Inject
    private RepositorySystem repositorySystem;

    final ProjectModels projectModels() {
        return withRelease(modelsAsKept(), project, baselineRelease);
    }

    /** The release is fetched only once a baseline is needed: a parent with no models has attached no snapshots. */
    final ProjectModels withRelease(ProjectModels source, MavenProject owner, @Nullable String release) {
        if (release == null || release.isBlank()) {
            return source;
        }
        ReleasedSnapshots releases = new ReleasedSnapshots(owner, repositorySystem, repositorySession);
        return source.withBaseline(() -> Optional.of(releases.resolve(release).toPath()));
    }

    final Review review(ProjectModels source) {
        return source.opcompat().review(project.getBasedir().toPath());
    }
}
