package dev.opcompat.maven;

import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.maven.model.Plugin;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** What another module's POM tells the report goal. As in Maven, configuration takes precedence over properties. */
record ModuleSettings(MavenProject module) {
    private static final String PLUGIN = "dev.opcompat:opcompat-maven-plugin";

    boolean skip() {
        return values("skip").stream().anyMatch(Boolean::parseBoolean);
    }

    ProjectModels models() {
        List<File> baseline = files("baseline");
        return new ProjectModels(module, files("models"), baseline.isEmpty() ? null : baseline.get(0), List.of());
    }

    /** Unlike a path, a version on the command line means something to every module. Empty if there is none. */
    String baselineRelease(Properties commandLine) {
        return values("baselineRelease", commandLine).stream().findFirst().orElse("");
    }

    private List<File> files(String parameter) {
        return values(parameter).stream()
                .map(path -> new File(path).isAbsolute() ? new File(path) : new File(module.getBasedir(), path))
                .toList();
    }

    private List<String> values(String parameter) {
        return values(parameter, new Properties());
    }

    private List<String> values(String parameter, Properties commandLine) {
        Optional<Xpp3Dom> element = configurations()
                .map(each -> each.getChild(parameter))
                .filter(Objects::nonNull)
                .findFirst();
        Stream<String> values;
        if (element.isPresent() && element.get().getChildCount() > 0) {
            values = Stream.of(element.get().getChildren())
                    .map(Xpp3Dom::getValue)
                    .filter(Objects::nonNull);
        } else {
            String property = "opcompat." + parameter;
            String text = element.map(Xpp3Dom::getValue)
                    .orElse(commandLine.getProperty(
                            property, module.getProperties().getProperty(property, "")));
            values = parameter.equals("models") ? Stream.of(text.split(",")) : Stream.of(text);
        }
        return values.map(String::strip).filter(value -> !value.isEmpty()).toList();
    }

    /** Those of the report goal's executions, then the plugin's own. */
    private Stream<Xpp3Dom> configurations() {
        Plugin plugin = module.getPlugin(PLUGIN);
        if (plugin == null && module.getPluginManagement() != null) {
            plugin = module.getPluginManagement().getPluginsAsMap().get(PLUGIN);
        }
        if (plugin == null) {
            return Stream.empty();
        }
        Stream<Object> ofExecutions = plugin.getExecutions().stream()
                .filter(execution -> execution.getGoals().contains("report"))
                .map(execution -> execution.getConfiguration());
        return Stream.concat(ofExecutions, Stream.ofNullable(plugin.getConfiguration()))
                .filter(Xpp3Dom.class::isInstance)
                .map(Xpp3Dom.class::cast);
    }
}
