package dev.opcompat.maven;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import java.util.List;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** Makes a bare {@code onnxruntime} stand for the version that a project depends on. */
final class RuntimeDependency {
    private static final String GROUP = "com.microsoft.onnxruntime";
    private static final String BACKEND = "onnxruntime";

    /** The group also has extensions, which are numbered differently. */
    private static final List<String> ARTIFACTS =
            List.of("onnxruntime", "onnxruntime_gpu", "onnxruntime-android", "onnxruntime-training");

    private RuntimeDependency() {}

    /**
     * The same settings, with that version if the backends need one.
     *
     * @param backends as they are configured; empty for every bundled one
     * @throws OpcompatException if they name it, and no profile serves that version
     */
    static Opcompat appliedTo(Opcompat opcompat, List<String> backends, MavenProject project, Log log) {
        Dependency runtime = project.getDependencies().stream()
                .filter(each -> GROUP.equals(each.getGroupId()) && ARTIFACTS.contains(each.getArtifactId()))
                .findFirst()
                .orElse(null);
        boolean isNamed = backends.stream().anyMatch(each -> each.split("\\+", -1)[0].equalsIgnoreCase(BACKEND));
        if (runtime == null || !(isNamed || backends.isEmpty())) {
            return opcompat;
        }
        String dependency = project.getArtifactId() + " depends on " + GROUP + ":" + runtime.getArtifactId() + ":"
                + runtime.getVersion();
        try {
            Opcompat pinned = opcompat.withVersion(BACKEND, runtime.getVersion());
            String id = pinned.withBackends(List.of(BACKEND)).backends().get(0).id();
            log.info(dependency + ", so " + BACKEND + " means " + id + ".");
            return pinned;
        } catch (OpcompatException e) {
            if (isNamed) {
                throw new OpcompatException(dependency + ". " + e.getMessage(), e);
            }
            log.warn(dependency + ", which no profile serves, so " + BACKEND + " means its newest version.");
            return opcompat;
        }
    }
}
