package dev.opcompat.maven;

import dev.opcompat.report.FixReport;
import dev.opcompat.site.Format;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes a Python module that rewrites what one backend refuses in the project's exported programs. */
@Mojo(name = "fix", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class FixMojo extends ModelsMojo {
    /** The backend to fix the models for. It may be left out if backends names only one. */
    @Parameter(property = "opcompat.fix.backend")
    private @Nullable String backend;

    /** The module to write. Its apply(program) returns the rewritten program. */
    @Parameter(property = "opcompat.fix.output", defaultValue = "${project.build.directory}/opcompat-fixes/fixes.py")
    private File output;

    @Override
    public void execute() throws MojoFailureException {
        run(() -> {
            ProjectModels source = modelsAsKept()
                    .with(settings -> backend == null ? settings : settings.withBackends(List.of(backend.strip())));
            List<Path> files = source.exportedPrograms();
            if (files.isEmpty()) {
                getLog().warn(NO_MODEL);
                return;
            }
            FixReport report = source.opcompat().fix(files, ConfiguredFiles.path(output));
            Format.TEXT.render(report).lines().forEach(getLog()::info);
            failOnAny(report.problems());
        });
    }
}
