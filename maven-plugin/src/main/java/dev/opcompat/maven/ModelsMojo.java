package dev.opcompat.maven;

import java.io.File;
import java.util.List;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** The parameters of every goal that reads a project's models. */
abstract class ModelsMojo extends AbstractMojo {
    @Parameter(defaultValue = "${project}", readonly = true, required = true)
    MavenProject project;

    /** Programs, or folders to search for them. By default, every program under src and the resource folders. */
    @Parameter(property = "opcompat.models")
    List<File> models = List.of();

    /** Earlier versions to compare with: a program, or a folder of them paired with the models by name. */
    @Parameter(property = "opcompat.baseline")
    @Nullable
    File baseline;

    /** Backends such as onnx or onnx@2.13, or paths of profiles. By default, every bundled backend. */
    @Parameter(property = "opcompat.backends")
    List<String> backends = List.of();

    /** Does nothing when true. */
    @Parameter(property = "opcompat.skip", defaultValue = "false")
    boolean skip;

    final ProjectModels projectModels() {
        return new ProjectModels(project, models, baseline, backends);
    }
}
