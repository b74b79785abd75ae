package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.Site;
import dev.opcompat.site.SiteOptions;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.maven.doxia.sink.Sink;
import org.apache.maven.doxia.sink.SinkFactory;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.reporting.MavenMultiPageReport;
import org.apache.maven.reporting.MavenReportException;
import org.jspecify.annotations.Nullable;

/** The parameters of the goals that write pages, and their two ways to run: as a goal, and as a report of the site. */
abstract class SiteMojo extends BaselineMojo implements MavenMultiPageReport {
    /** With more models than this, the log leaves out those that run everywhere. */
    private static final int MOST_LOGGED = 50;

    /** The name at the top of every page. By default, Operator compatibility. */
    @Parameter(property = "opcompat.title")
    private @Nullable String title;

    /** A folder of your own stylesheets, and of templates that replace the bundled ones. */
    @Parameter(property = "opcompat.templates")
    private @Nullable File templates;

    /** The address to link each source line to. It has {line}, and {path} from the project's folder, in it. */
    @Parameter(property = "opcompat.sourceUrl")
    private @Nullable String sourceUrl;

    /**
     * Where the repository was on the machine that exported the models. By default, each source file is looked for
     * under the project's folder.
     */
    @Parameter(property = "opcompat.sourceRoot")
    private @Nullable String sourceRoot;

    /** How TensorRT groups calls into engines: fast or global. By default, the backend's own setting. */
    @Parameter(property = "opcompat.partitioner")
    private @Nullable String partitioner;

    /** The fewest calls that an engine may have; smaller groups fall back. By default, the backend's own setting. */
    @Parameter(property = "opcompat.minBlockSize")
    private @Nullable Integer minBlockSize;

    /** Operators to leave in PyTorch, by the names that they have after lowering. */
    @Parameter(property = "opcompat.torchExecutedOps")
    private List<String> torchExecutedOps = List.of();

    /** Assumes in the dry run that every converter accepts dynamic shapes. */
    @Parameter(property = "opcompat.assumeDynamicShapeSupport", defaultValue = "false")
    private boolean assumeDynamicShapeSupport;

    /** Also replaces files in the pages' folder that opcompat did not write. An input is never replaced. */
    @Parameter(property = "opcompat.force", defaultValue = "false")
    private boolean force;

    @Parameter(defaultValue = "${project.reporting.outputDirectory}", readonly = true)
    private File siteDirectory;

    /** The models of each project by its name in the pages, which is empty for the one that the goal runs in. */
    abstract Map<String, ProjectModels> modules();

    /** Where the pages go within the project's site. */
    abstract String folderInSite();

    final void writeTo(File folder) throws MojoFailureException {
        run(() -> write(ConfiguredFiles.path(folder), false));
    }

    @Override
    public void generate(Sink sink, @Nullable SinkFactory sinkFactory, Locale locale) throws MavenReportException {
        try {
            write(ConfiguredFiles.path(siteDirectory).resolve(folderInSite()), true);
        } catch (OpcompatException e) {
            throw new MavenReportException(e.getMessage(), e);
        }
    }

    @Override
    public void generate(Sink sink, Locale locale) throws MavenReportException {
        generate(sink, null, locale);
    }

    /**
     * Writes the pages of the good files before it fails on the bad ones.
     *
     * @param evenIfEmpty whether to write an index with no model in it, as a site's menu links it already
     */
    private void write(Path folder, boolean evenIfEmpty) {
        SiteOptions options = SiteOptions.DEFAULTS
                .withTitle(title)
                .withBaseFolder(project.getBasedir().toPath())
                .withTemplates(templates == null ? null : ConfiguredFiles.path(templates))
                .withSourceUrl(sourceUrl, sourceRoot);
        PartitionOptions partitions = partitionOptions();
        Map<String, Site> sites = new LinkedHashMap<>();
        List<Problem> problems = new ArrayList<>();
        boolean anyProgram = false;
        for (Map.Entry<String, ProjectModels> module : modules().entrySet()) {
            ProjectModels source = module.getValue()
                    .with(opcompat ->
                            opcompat.withPartitions(partitions).withExcerpts().withProgress(getLog()::info));
            Report report = source.inspect();
            Optional<Comparison> comparison = report.programs().isEmpty() ? Optional.empty() : source.compare(report);
            Site site = Site.of(report);
            sites.put(module.getKey(), comparison.map(site::withComparison).orElse(site));
            problems.addAll(comparison.map(Comparison::problems).orElse(report.problems()));
            anyProgram |= !report.programs().isEmpty();
            report.notes().forEach(getLog()::warn);
            log(module.getKey(), report.programs());
        }
        if (anyProgram || evenIfEmpty) {
            Site site = Site.ofModules(sites)
                    .withBackendPages(projectModels().opcompat())
                    .withOptions(options);
            getLog().info("Wrote " + (force ? site.overwrite(folder) : site.writeTo(folder)));
        } else if (problems.isEmpty()) {
            getLog().warn(NO_MODEL);
        }
        failOnAny(problems);
    }

    private PartitionOptions partitionOptions() {
        Partition.Partitioner chosen = partitioner == null
                ? null
                : Stream.of(Partition.Partitioner.values())
                        .filter(each -> each.id().equalsIgnoreCase(partitioner))
                        .findFirst()
                        .orElseThrow(() -> new OpcompatException(
                                "The partitioner is '" + partitioner + "', but must be fast or global."));
        return PartitionOptions.DEFAULTS
                .withPartitioner(chosen)
                .withMinBlockSize(minBlockSize)
                .withTorchExecutedOps(given(torchExecutedOps))
                .withAssumeDynamicShapeSupport(assumeDynamicShapeSupport);
    }

    private void log(String module, List<ProgramReport> programs) {
        programs.stream()
                .flatMap(program -> program.backends().stream())
                .filter(on -> !on.scope().isEmpty())
                .map(on -> on.backend() + ": " + on.scope())
                .distinct()
                .forEach(getLog()::info);
        for (ProgramReport program : programs) {
            StringJoiner verdicts = new StringJoiner(", ", ": ", "").setEmptyValue("");
            program.backends()
                    .forEach(
                            on -> verdicts.add(on.backend() + " " + on.verdict().label()));
            if (programs.size() <= MOST_LOGGED
                    || program.backends().stream().anyMatch(on -> on.verdict() != Verdict.RUNS)) {
                getLog().info((module.isEmpty() ? "" : module + "/") + program.name() + verdicts);
            }
            program.notes().forEach(note -> getLog().warn(program.file() + ": " + note));
        }
    }

    @Override
    public boolean isExternalReport() {
        return true;
    }

    @Override
    public String getOutputPath() {
        return folderInSite() + "/index";
    }

    /** What site plugins before 3.20 call in place of {@link #getOutputPath}. */
    @Deprecated
    @Override
    @SuppressWarnings("InlineMeSuggester")
    public String getOutputName() {
        return getOutputPath();
    }

    @Override
    public String getCategoryName() {
        return CATEGORY_PROJECT_REPORTS;
    }

    @Override
    public String getDescription(Locale locale) {
        return "Which backends take this project's exported PyTorch programs, and what stops them.";
    }

    @Override
    public File getReportOutputDirectory() {
        return siteDirectory;
    }

    @Override
    public void setReportOutputDirectory(File siteDirectory) {
        this.siteDirectory = siteDirectory;
    }
}
