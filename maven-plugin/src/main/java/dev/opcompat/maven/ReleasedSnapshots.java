package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import java.io.File;
import java.util.Comparator;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositoryException;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.VersionRangeRequest;
import org.eclipse.aether.resolution.VersionRangeResolutionException;

/** Fetches the snapshots that an earlier release attached to its build. */
record ReleasedSnapshots(MavenProject project, RepositorySystem system, RepositorySystemSession session) {
    static final String CLASSIFIER = "opcompat";
    static final String TYPE = "zip";

    /** The release is a version or range of this project, or {@code group:artifact:version} of another. */
    File resolve(String release) {
        String[] parts = release.strip().split(":", -1);
        if (parts.length != 1 && parts.length != 3) {
            throw new OpcompatException("baselineRelease is '" + release
                    + "'. Write a version such as 1.2, a range such as (,2.0), or group:artifact:version.");
        }
        Artifact wanted = parts.length == 1
                ? new DefaultArtifact(project.getGroupId(), project.getArtifactId(), CLASSIFIER, TYPE, parts[0])
                : new DefaultArtifact(parts[0], parts[1], CLASSIFIER, TYPE, parts[2]);
        try {
            boolean isRange = wanted.getVersion().matches("[(\\[].*");
            ArtifactRequest request = new ArtifactRequest(
                    isRange ? newestRelease(wanted) : wanted, project.getRemoteProjectRepositories(), null);
            return system.resolveArtifact(session, request).getArtifact().getFile();
        } catch (RepositoryException e) {
            throw new OpcompatException(
                    "The baseline " + wanted + " cannot be resolved. That release must have run the snapshot goal"
                            + " in an <execution>. " + e.getMessage(),
                    e);
        }
    }

    private Artifact newestRelease(Artifact range) throws VersionRangeResolutionException {
        VersionRangeRequest request = new VersionRangeRequest(range, project.getRemoteProjectRepositories(), null);
        return system.resolveVersionRange(session, request).getVersions().stream()
                .filter(version -> !version.toString().endsWith("-SNAPSHOT"))
                .max(Comparator.naturalOrder())
                .map(version -> range.setVersion(version.toString()))
                .orElseThrow(
                        () -> new OpcompatException("No release of " + range.getGroupId() + ":" + range.getArtifactId()
                                + " in the range " + range.getVersion() + " was found to be the baseline."));
    }
}
