package dev.opcompat.maven;

import java.io.File;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/**
 * Writes one set of compatibility pages for a project and all its modules. Each module keeps its own models and
 * baseline; the backends and every other setting are this project's.
 */
@Mojo(name = "aggregate", aggregator = true, threadSafe = true)
public final class AggregateMojo extends SiteMojo {
    /** The folder for the pages. Under mvn site they always go to the site's opcompat-aggregate folder. */
    @Parameter(property = "opcompat.outputDirectory", defaultValue = "${project.build.directory}/opcompat")
    private File outputDirectory;

    @Parameter(defaultValue = "${session}", readonly = true, required = true)
    private MavenSession session;

    @Override
    public void execute() throws MojoFailureException {
        writeTo(outputDirectory);
    }

    @Override
    Map<String, ProjectModels> modules() {
        ProjectModels own = projectModels();
        Map<String, ProjectModels> modules = new LinkedHashMap<>(Map.of("", own));
        for (MavenProject module :
                Objects.requireNonNullElse(project.getCollectedProjects(), List.<MavenProject>of())) {
            ModuleSettings settings = new ModuleSettings(module);
            if (session.getProjects().contains(module) && !settings.skip()) {
                String name = module.getArtifactId();
                ProjectModels models =
                        withRelease(settings.models(), module, settings.baselineRelease(session.getUserProperties()));
                modules.put(
                        modules.containsKey(name) ? module.getGroupId() + "." + name : name,
                        models.with(ignored -> withRuntimeOf(module, own.opcompat())));
            }
        }
        return modules;
    }

    @Override
    String folderInSite() {
        return "opcompat-aggregate";
    }

    @Override
    public boolean canGenerateReport() {
        return !skip && !project.getModules().isEmpty();
    }

    @Override
    public String getName(Locale locale) {
        return "Operator Compatibility of All Modules";
    }
}
