package dev.opcompat;

import dev.opcompat.internal.assess.Explainer;
import dev.opcompat.internal.coverage.Coverages;
import dev.opcompat.internal.diff.BackendTraits;
import dev.opcompat.internal.diff.Differ;
import dev.opcompat.internal.diff.Repository;
import dev.opcompat.internal.diff.Side;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.inspect.Fixer;
import dev.opcompat.internal.inspect.Inspector;
import dev.opcompat.internal.inspect.ProfileSources;
import dev.opcompat.internal.io.OutputRule;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.partition.DryRuns;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Profiles;
import dev.opcompat.internal.snapshot.Sides;
import dev.opcompat.internal.snapshot.SnapshotFiles;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads exported programs and reports on them. Instances are immutable and safe to share between threads.
 *
 * <pre>{@code
 * Report report = Opcompat.create().withBackends(List.of("onnx")).inspect(List.of(Path.of("model.pt2")));
 * }</pre>
 */
public final class Opcompat {
    private final List<String> backends;
    private final @Nullable Path baseFolder;
    private final List<Path> excluded;
    private final @Nullable PartitionOptions partitions;
    private final Consumer<String> progress;
    private final Map<String, String> versions;
    private final boolean excerpts;

    private Opcompat(
            List<String> backends,
            @Nullable Path baseFolder,
            List<Path> excluded,
            @Nullable PartitionOptions partitions,
            Consumer<String> progress,
            Map<String, String> versions,
            boolean excerpts) {
        this.excerpts = excerpts;
        this.versions = Map.copyOf(versions);
        this.backends = List.copyOf(backends);
        this.baseFolder = baseFolder;
        this.excluded = List.copyOf(excluded);
        this.partitions = partitions;
        this.progress = progress;
    }

    /** Judges against every bundled backend, and shows paths as they are given. */
    public static Opcompat create() {
        return new Opcompat(List.of(), null, List.of(), null, message -> {}, Map.of(), false);
    }

    /** Judges against these backends only: ids such as {@code onnx@2.13}, or paths of profiles. Empty means all. */
    public Opcompat withBackends(List<String> backends) {
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, versions, excerpts);
    }

    /** Makes a bundled backend's bare name, such as {@code onnxruntime}, stand for this version rather than the newest. */
    public Opcompat withVersion(String backend, String version) {
        Map<String, String> more = new HashMap<>(versions);
        more.put(backend.toLowerCase(Locale.ROOT), version);
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, more, excerpts);
    }

    /** Resolves paths against this folder and shows them relative to it, so that reports do not depend on where it is. */
    public Opcompat withBaseFolder(Path baseFolder) {
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, versions, excerpts);
    }

    /**
     * Passes over these files and folders when it searches a folder. {@link #inspect} makes an exception for a folder
     * that holds what it is given, so a baseline can be excluded even if its snapshots lie beside the models.
     */
    public Opcompat withExcluded(List<Path> excluded) {
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, versions, excerpts);
    }

    /** Adds a partition to each assessment by a backend that builds engines. Without it, reports have none. */
    public Opcompat withPartitions(PartitionOptions partitions) {
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, versions, excerpts);
    }

    /** Adds to findings the calls around them, of which a site draws pictures. Without it, reports have none. */
    public Opcompat withExcerpts() {
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, versions, true);
    }

    /** During a long run, passes a sentence on how far it has come to the listener, on the calling thread. */
    public Opcompat withProgress(Consumer<String> progress) {
        return new Opcompat(backends, baseFolder, excluded, partitions, progress, versions, excerpts);
    }

    /**
     * Reports on files, and on the programs at any depth of folders. A file that cannot be read, or a folder with no
     * program, becomes one of the report's problems.
     *
     * @throws OpcompatException if a backend is unknown
     */
    public Report inspect(List<Path> filesAndFolders) {
        ProgramFiles paths = paths();
        ProgramFiles files = new ProgramFiles(
                baseFolder,
                excluded.stream()
                        .filter(folder -> filesAndFolders.stream().noneMatch(given -> paths.holds(folder, given)))
                        .toList());
        filesAndFolders.forEach(files::add);
        return report(files, excerpts);
    }

    /**
     * Like {@link #inspect}, for folders that may be missing or hold no program. A file in several of them is named by
     * its path within the first.
     */
    public Report search(List<Path> folders) {
        ProgramFiles files = paths();
        folders.forEach(files::search);
        return report(files, excerpts);
    }

    /**
     * Tells how each backend would split programs into engines, with the options of {@link #withPartitions} or else its
     * own. With no backend chosen, it takes those that build engines.
     *
     * @throws OpcompatException if a backend or an excluded operator is unknown
     */
    public DryRun dryRun(List<Path> filesAndFolders) {
        ProgramFiles files = paths();
        filesAndFolders.forEach(files::add);
        List<Profile> profiles = profiles().stream()
                .filter(profile -> !backends.isEmpty() || profile.buildsEngines())
                .toList();
        return DryRuns.of(files, profiles, partitions == null ? PartitionOptions.DEFAULTS : partitions);
    }

    /**
     * Writes a Python module whose {@code apply(program)} rewrites what the one chosen backend refuses in these exported
     * programs. If a file cannot be read, that becomes one of the report's problems, and nothing is written.
     *
     * @throws OpcompatException unless exactly one known backend is chosen, or if the output is a file that this method
     *     did not write, or that has been edited
     */
    public FixReport fix(List<Path> filesAndFolders, Path output) {
        if (backends.size() != 1) {
            throw new OpcompatException("Fixes are for one backend, such as onnxruntime, and "
                    + (backends.isEmpty() ? "none is" : backends.size() + " are") + " chosen.");
        }
        ProgramFiles files = paths();
        filesAndFolders.forEach(files::add);
        return Fixer.fix(files, profiles().get(0), output, new OutputRule(filesRead(filesAndFolders)));
    }

    /**
     * Describes the chosen backends; with none chosen, every version of every bundled one.
     *
     * @throws OpcompatException if a backend is unknown
     */
    public List<Backend> backends() {
        List<Profile> profiles = backends.isEmpty() ? Profiles.resolve(BundledProfiles.ids(), baseFolder) : profiles();
        return profiles.stream().map(Explainer::describe).toList();
    }

    /**
     * Tells what each backend does with an operator, in any spelling. A name with no overload stands for each of them.
     * A name in Python, such as {@code F.interpolate} or {@code nn.LayerNorm}, stands for the operators that it is
     * exported as.
     *
     * @throws OpcompatException if the operator or a backend is unknown
     */
    public List<Explanation> explain(String operator) {
        return Explainer.explain(operator, profiles());
    }

    /**
     * Explains exactly these operators, in order, whether or not a backend has heard of them.
     *
     * @throws OpcompatException if a backend is unknown
     */
    public List<Explanation> explainEach(Collection<Operator> operators) {
        List<Profile> profiles = profiles();
        return operators.stream()
                .map(operator -> Explainer.explain(operator, profiles))
                .toList();
    }

    /**
     * Explains every operator that a backend has heard of, and the given ones too, sorted by name.
     *
     * @throws OpcompatException if a backend is unknown
     */
    public List<Explanation> explainAll(Collection<Operator> also) {
        return Explainer.explainAll(also, profiles());
    }

    /**
     * Measures each backend against an operator set: {@code aten} (Core ATen), {@code prims}, {@code python}, or the
     * path of a text file of names.
     *
     * @throws OpcompatException if the set, an operator in it or a backend is unknown
     */
    public List<Coverage> coverage(String opset) {
        return Coverages.of(profiles(), opset, baseFolder);
    }

    /**
     * Compares a report with its baseline: a snapshot, a program, or a folder of either. What cannot be read becomes
     * one of the comparison's problems. Source lines stay as they were recorded, which is how a site takes them;
     * {@link #review} finds them in a repository.
     */
    public Comparison compare(Path baseline, Report report) {
        return compare(baseline, report, Repository.NONE);
    }

    /**
     * Writes a snapshot of each program, to commit as a baseline. Each file is replaced whole or not at all.
     *
     * @param output a folder; a zip file; or, for one program, any other name with an extension
     * @return the files; none if the output is one file and the report has problems
     * @throws OpcompatException if they cannot be written
     */
    public List<Path> snapshot(Report report, Path output) {
        ProgramFiles paths = paths();
        List<Path> inputs = new ArrayList<>(ProfileSources.of(backends, baseFolder));
        report.programs().forEach(program -> inputs.add(paths.fileOf(program.file())));
        return SnapshotFiles.write(
                Side.of(report, Repository.NONE::locate, traits()), output, paths, new OutputRule(inputs));
    }

    /**
     * The files that a run on these paths reads, and that no output may therefore replace: the paths themselves, the
     * programs and snapshots in those that are folders, and the files of the chosen profiles.
     */
    public List<Path> filesRead(List<Path> filesAndFolders) {
        ProgramFiles paths = new ProgramFiles(baseFolder, List.of());
        List<Path> files = new ArrayList<>(ProfileSources.of(backends, baseFolder));
        for (Path given : filesAndFolders) {
            files.add(paths.resolve(given));
            files.addAll(paths.list(given, ProgramFiles::isProgram).values());
            files.addAll(SnapshotFiles.in(given, paths).values());
        }
        return List.copyOf(files);
    }

    /** Starts a diff or a check in the Git checkout that holds this folder, or else in the folder itself. */
    public Review review(Path folder) {
        return new Review(this, folder);
    }

    private List<Profile> profiles() {
        return Profiles.resolve(BundledProfiles.atVersions(backends, versions), baseFolder);
    }

    boolean judgesOnnxFiles() {
        return profiles().stream().anyMatch(profile -> profile.takes(Dialect.ONNX));
    }

    boolean hasChosenBackends() {
        return !backends.isEmpty();
    }

    ProgramFiles paths() {
        return new ProgramFiles(baseFolder, excluded);
    }

    BackendTraits traits() {
        return new BackendTraits(backends.isEmpty() ? List.of() : profiles());
    }

    Comparison compare(Path baseline, Report report, Repository repository) {
        BackendTraits traits = traits();
        Side later = Side.of(report, repository::locate, traits);
        return Differ.compare(baselineOf(report, baseline, repository, traits), later, paths(), traits);
    }

    Side baselineOf(Report report, Path baseline, Repository repository, BackendTraits traits) {
        ProgramFiles paths = paths();
        List<Path> files = report.programs().stream()
                .map(program -> paths.fileOf(program.file()).toAbsolutePath())
                .toList();
        return sides(repository, List.of(), traits).earlier(baseline, files);
    }

    Sides sides(Repository repository, List<Path> passedOver, BackendTraits traits) {
        return new Sides(baseFolder, passedOver, files -> Side.of(report(files, false), repository::locate, traits));
    }

    private Report report(ProgramFiles files, boolean withExcerpts) {
        return new Inspector(profiles(), hasChosenBackends(), partitions, withExcerpts).report(files, progress);
    }
}
