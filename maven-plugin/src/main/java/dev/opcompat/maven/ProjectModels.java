package dev.opcompat.maven;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Report;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Finds and reads a project's models and their baseline. */
final class ProjectModels {
    private final MavenProject project;
    private final List<Path> models;
    private final List<Path> baseline;
    private final Opcompat opcompat;

    ProjectModels(MavenProject project, List<File> models, @Nullable File baseline, List<String> backends) {
        this.project = project;
        this.models = models.stream().filter(Objects::nonNull).map(File::toPath).toList();
        this.baseline = baseline == null ? List.of() : List.of(baseline.toPath());
        this.opcompat = Opcompat.create()
                .withBaseFolder(project.getBasedir().toPath())
                .withBackends(backends.stream()
                        .filter(Objects::nonNull)
                        .map(String::strip)
                        .toList());
    }

    /** The configured models, or else those in the source folders. A baseline kept there is not a model. */
    Report inspect() {
        Opcompat withoutBaseline = opcompat.withExcluded(baseline);
        return models.isEmpty() ? withoutBaseline.search(sourceFolders()) : withoutBaseline.inspect(models);
    }

    /** Empty if no baseline is configured. */
    Optional<Comparison> compare(Report report) {
        return baseline.isEmpty()
                ? Optional.empty()
                : Optional.of(Opcompat.compare(opcompat.inspect(baseline), report));
    }

    /** Deepest first, so that src/main/models/a.pt2 is called {@code a} rather than {@code main/models/a}. */
    private List<Path> sourceFolders() {
        File src = new File(project.getBasedir(), "src");
        List<File> sourceSets = subfolders(src);
        List<File> folders = new ArrayList<>();
        sourceSets.forEach(sourceSet -> folders.addAll(subfolders(sourceSet)));
        folders.addAll(sourceSets);
        folders.add(src);
        project.getCompileSourceRoots().forEach(root -> folders.add(new File(root)));
        project.getResources().forEach(resource -> folders.add(new File(resource.getDirectory())));
        // Copies that the build made are not sources.
        Path build = Path.of(project.getBuild().getDirectory());
        return folders.stream()
                .map(File::toPath)
                .filter(folder -> !folder.startsWith(build))
                .distinct()
                .toList();
    }

    private static List<File> subfolders(File folder) {
        File[] children = folder.listFiles(
                child -> child.isDirectory() && !child.getName().startsWith("."));
        return children == null ? List.of() : Stream.of(children).sorted().toList();
    }
}
