package dev.opcompat.maven;

import dev.opcompat.OpcompatException;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.Site;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.apache.maven.doxia.sink.Sink;
import org.apache.maven.doxia.sink.SinkFactory;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.reporting.MavenMultiPageReport;
import org.apache.maven.reporting.MavenReportException;
import org.jspecify.annotations.Nullable;

/**
 * Writes compatibility pages for the project's exported PyTorch programs, as HTML, Markdown and JSON. It fails only on
 * a file that cannot be read, never on a verdict.
 */
@Mojo(name = "report", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
public final class ReportMojo extends ModelsMojo implements MavenMultiPageReport {
    private static final String FOLDER_IN_SITE = "opcompat";

    /** The folder for the pages. In a site they always go to its opcompat folder. */
    @Parameter(property = "opcompat.outputDirectory", defaultValue = "${project.build.directory}/opcompat")
    private File outputDirectory;

    @Parameter(defaultValue = "${project.reporting.outputDirectory}", readonly = true)
    private File siteDirectory;

    @Override
    public void execute() throws MojoFailureException {
        if (skip) {
            getLog().info("Skipped, as opcompat.skip is set.");
            return;
        }
        try {
            ProjectModels source = projectModels();
            Report report = source.inspect();
            if (report.programs().isEmpty()) {
                refuse(report.problems());
                getLog().warn("No model under src. Put a .pt2 file there, or name one with -Dopcompat.models=PATH.");
            } else {
                write(source, report, outputDirectory.toPath());
            }
        } catch (OpcompatException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
    }

    @Override
    public void generate(Sink sink, @Nullable SinkFactory sinkFactory, Locale locale) throws MavenReportException {
        try {
            ProjectModels source = projectModels();
            write(source, source.inspect(), siteDirectory.toPath().resolve(FOLDER_IN_SITE));
        } catch (OpcompatException e) {
            throw new MavenReportException(e.getMessage(), e);
        }
    }

    @Override
    public void generate(Sink sink, Locale locale) throws MavenReportException {
        generate(sink, null, locale);
    }

    /** Writes the pages of the good files before it fails on the bad ones. */
    private void write(ProjectModels source, Report report, Path folder) {
        Optional<Comparison> comparison = source.compare(report);
        Site site = Site.of(report);
        Path index = comparison.map(site::withComparison).orElse(site).writeTo(folder);
        report.programs().forEach(this::log);
        getLog().info("Wrote " + index);
        refuse(comparison.map(Comparison::problems).orElse(report.problems()));
    }

    private void log(ProgramReport program) {
        StringJoiner verdicts = new StringJoiner(", ", ": ", "").setEmptyValue("");
        program.backends()
                .forEach(backend ->
                        verdicts.add(backend.backend() + " " + backend.verdict().label()));
        getLog().info(program.name() + verdicts);
        program.notes().forEach(note -> getLog().warn(program.file() + ": " + note));
    }

    private static void refuse(List<Problem> problems) {
        if (!problems.isEmpty()) {
            throw new OpcompatException(problems.stream().map(Problem::message).collect(Collectors.joining("\n")));
        }
    }

    @Override
    public boolean canGenerateReport() {
        return !skip;
    }

    @Override
    public boolean isExternalReport() {
        return true;
    }

    @Override
    public String getOutputPath() {
        return FOLDER_IN_SITE + "/index";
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
    public String getName(Locale locale) {
        return "Operator Compatibility";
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
