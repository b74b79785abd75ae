package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.Report;
import dev.opcompat.site.Site;
import dev.opcompat.site.SiteOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "report", description = "Write a site about models: HTML, Markdown and report.json.")
final class ReportCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Parameters(
            arity = "1..*",
            paramLabel = "FILE|DIR",
            description = "Model files (.pt2, .pte, .onnx), or folders to search for them.")
    private List<Path> files;

    @Option(names = "--output", required = true, paramLabel = "DIR", description = "The folder for the pages.")
    private Path output;

    @Option(
            names = "--force",
            description = "Also replace files in that folder that opcompat did not write. An input is never replaced.")
    private boolean force;

    @Option(
            names = "--baseline",
            paramLabel = "FILE|DIR",
            description = "Snapshots or earlier model files. The site then shows what changed.")
    private @Nullable Path baseline;

    @Mixin
    private BackendOption backends;

    @Mixin
    private PartitionOption partitions;

    @Option(names = "--title", paramLabel = "TEXT", description = "The name at the top of every page.")
    private @Nullable String title;

    @Option(
            names = "--templates",
            paramLabel = "DIR",
            description = "A folder of your own stylesheets, and of templates that replace the bundled ones.")
    private @Nullable Path templates;

    @Option(
            names = "--source-url",
            paramLabel = "PATTERN",
            description = "Link each source line to this address, as in"
                    + " https://github.com/OWNER/REPO/blob/main/{path}#L{line}.")
    private @Nullable String sourceUrl;

    @Option(
            names = "--source-root",
            paramLabel = "PREFIX",
            description = "Where the repository was on the machine that exported the models. Default: look for each"
                    + " source file under the working directory.")
    private @Nullable String sourceRoot;

    @Override
    public Integer call() {
        Console console = new Console(spec.commandLine());
        SiteOptions options =
                SiteOptions.DEFAULTS.withTitle(title).withTemplates(templates).withSourceUrl(sourceUrl, sourceRoot);
        Opcompat opcompat = backends.opcompat()
                .withPartitions(partitions.options())
                .withExcerpts()
                .withProgress(console::tell);
        Report report = opcompat.withExcluded(PathArguments.given(baseline)).inspect(files);
        report.notes().forEach(console::tell);
        if (report.programs().isEmpty()) {
            return console.finish(report.problems()); // A mistyped path must not replace good pages with none.
        }
        Site site = Site.of(report).withBackendPages(opcompat).withOptions(options);
        List<Problem> problems = report.problems();
        if (baseline != null) {
            Comparison comparison = opcompat.compare(baseline, report);
            site = site.withComparison(comparison);
            problems = comparison.problems();
        }
        console.print("Wrote " + (force ? site.overwrite(output) : site.writeTo(output)) + "\n");
        return console.finish(problems);
    }
}
