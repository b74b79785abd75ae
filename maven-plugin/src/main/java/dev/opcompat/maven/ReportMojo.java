package dev.opcompat.maven;

import java.io.File;
import java.util.Locale;
import java.util.Map;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Writes compatibility pages for the project's exported PyTorch programs, as HTML, Markdown and JSON. It fails only on
 * a file that cannot be read, never on a verdict.
 */
@Mojo(name = "report", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class ReportMojo extends SiteMojo {
    /** The folder for the pages. Under mvn site they always go to the site's opcompat folder. */
    @Parameter(property = "opcompat.outputDirectory", defaultValue = "${project.build.directory}/opcompat")
    private File outputDirectory;

    @Override
    public void execute() throws MojoFailureException {
        writeTo(outputDirectory);
    }

    @Override
    Map<String, ProjectModels> modules() {
        return Map.of("", projectModels());
    }

    @Override
    String folderInSite() {
        return "opcompat";
    }

    /** A parent that only lists modules has the aggregate in its site instead. */
    @Override
    public boolean canGenerateReport() {
        return !skip && (project.getModules().isEmpty() || projectModels().hasAny());
    }

    @Override
    public String getName(Locale locale) {
        return "Operator Compatibility";
    }
}
