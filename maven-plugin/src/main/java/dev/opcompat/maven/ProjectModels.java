package dev.opcompat.maven;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.ResultFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Finds and reads a project's models and their baseline. */
final class ProjectModels {
    private final MavenProject project;
    private final List<Path> models;
    private final Path snapshotFolder;
    private final Supplier<Optional<Path>> baseline;
    private final Opcompat opcompat;

    ProjectModels(MavenProject project, List<File> models, @Nullable File baseline, List<String> backends) {
        Path folder = baseline == null
                ? project.getBasedir().toPath().resolve("src/opcompat/baseline")
                : ConfiguredFiles.path(baseline);
        this.project = project;
        this.models = ConfiguredFiles.paths(models);
        this.snapshotFolder = folder;
        this.baseline = () -> baseline != null || Files.isDirectory(folder) ? Optional.of(folder) : Optional.empty();
        this.opcompat = Opcompat.create()
                .withBaseFolder(project.getBasedir().toPath())
                .withBackends(ModelsMojo.given(backends));
    }

    private ProjectModels(ProjectModels same, Supplier<Optional<Path>> baseline, Opcompat opcompat) {
        this.project = same.project;
        this.models = same.models;
        this.snapshotFolder = same.snapshotFolder;
        this.baseline = baseline;
        this.opcompat = opcompat;
    }

    Opcompat opcompat() {
        return opcompat;
    }

    /** The same files, read with other settings. */
    ProjectModels with(UnaryOperator<Opcompat> settings) {
        return new ProjectModels(this, baseline, settings.apply(opcompat));
    }

    /** The same models, compared with something other than what the project keeps. */
    ProjectModels withBaseline(Supplier<Optional<Path>> other) {
        return new ProjectModels(this, other, opcompat);
    }

    /** The configured models, or else those in the source folders. A baseline kept there is not a model. */
    Report inspect() {
        Opcompat withoutBaseline = opcompat.withExcluded(List.of(snapshotFolder()));
        return models.isEmpty() ? withoutBaseline.search(sourceFolders()) : withoutBaseline.inspect(models);
    }

    /** The configured models, or else the exported programs in the source folders, and what cannot be read there. */
    List<Path> exportedPrograms() {
        if (!models.isEmpty()) {
            return models;
        }
        Report found = inspect();
        return Stream.concat(
                        found.programs().stream().map(ProgramReport::file),
                        found.problems().stream().map(Problem::file))
                .filter(file -> file.toLowerCase(Locale.ROOT).endsWith(".pt2"))
                .distinct()
                .map(Path::of)
                .toList();
    }

    /** Writes results without replacing a model, the baseline, a profile or one of these other inputs. */
    ResultFiles resultFiles(List<Path> otherInputs) {
        List<Path> inputs = new ArrayList<>(models.isEmpty() ? sourceFolders() : models);
        inputs.add(snapshotFolder);
        inputs.addAll(otherInputs);
        return ResultFiles.sparing(opcompat.filesRead(inputs));
    }

    /** Whether any is configured or found. Found ones are read to tell. */
    boolean hasAny() {
        if (!models.isEmpty()) {
            return true;
        }
        Report found = inspect();
        return !found.programs().isEmpty() || !found.problems().isEmpty();
    }

    /** Empty if no baseline is configured. */
    Optional<Comparison> compare(Report report) {
        return baseline().map(earlier -> opcompat.compare(earlier, report));
    }

    /** The configured baseline, or else the usual folder of snapshots if it exists. */
    Optional<Path> baseline() {
        return baseline.get();
    }

    /** Where the baseline is kept, whether or not there is one yet. */
    Path snapshotFolder() {
        return snapshotFolder;
    }

    /** Deepest first, so that src/main/models/a.pt2 is called {@code a} rather than {@code main/models/a}. */
    private List<Path> sourceFolders() {
        Path src = project.getBasedir().toPath().resolve("src");
        List<Path> sourceSets = subfolders(src);
        List<Path> folders = new ArrayList<>();
        sourceSets.forEach(sourceSet -> folders.addAll(subfolders(sourceSet)));
        folders.addAll(sourceSets);
        folders.add(src);
        project.getCompileSourceRoots().forEach(root -> folders.add(ConfiguredFiles.path(new File(root))));
        project.getResources()
                .forEach(resource -> folders.add(ConfiguredFiles.path(new File(resource.getDirectory()))));
        // Copies that the build made are not sources.
        Path build = Path.of(project.getBuild().getDirectory());
        return folders.stream()
                .filter(folder -> !folder.startsWith(build))
                .distinct()
                .toList();
    }

    private static List<Path> subfolders(Path folder) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> Files.isDirectory(child)
                            && !String.valueOf(child.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            return List.of(); // It is missing, or else the search reports it.
        }
    }
}
