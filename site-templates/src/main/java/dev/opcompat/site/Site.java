package dev.opcompat.site;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.diff.ModuleNames;
import dev.opcompat.internal.io.OutputRule;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report as static files that work from any folder or host: HTML pages with Markdown twins, badges and {@code
 * report.json}. Instances are immutable.
 *
 * <pre>{@code
 * Site.of(report).withBackendPages(opcompat).writeTo(Path.of("pages"));
 * }</pre>
 */
public final class Site {
    private final Report report;
    private final @Nullable Comparison comparison;
    private final @Nullable Opcompat opcompat;
    private final SiteOptions options;

    private Site(Report report, @Nullable Comparison comparison, @Nullable Opcompat opcompat, SiteOptions options) {
        this.report = report;
        this.comparison = comparison;
        this.opcompat = opcompat;
        this.options = options;
    }

    /**
     * The index, the glossary, the manual, and a page and badges for each program. Findings have pictures if the report
     * was made {@link Opcompat#withExcerpts}.
     */
    public static Site of(Report report) {
        return new Site(report, null, null, SiteOptions.DEFAULTS);
    }

    /**
     * One site with the reports and comparisons of several, each program named {@code module/program}. Their other
     * settings do not carry over. The module with the empty name keeps its programs' names.
     */
    public static Site ofModules(Map<String, Site> modules) {
        ModuleNames combined = new ModuleNames();
        modules.forEach((name, site) -> combined.add(name, site.report, site.comparison));
        return new Site(combined.report(), combined.comparison(), null, SiteOptions.DEFAULTS);
    }

    /** Adds the page of changes since a baseline. */
    public Site withComparison(Comparison comparison) {
        return new Site(report, comparison, opcompat, options);
    }

    /** Adds a page for each backend, and the operator table. Give the instance that made the report. */
    public Site withBackendPages(Opcompat opcompat) {
        return new Site(report, comparison, opcompat, options);
    }

    public Site withOptions(SiteOptions options) {
        return new Site(report, comparison, opcompat, options);
    }

    /**
     * Writes the files, replacing each whole or not at all, and removes those of an earlier run that this one does not
     * have. Other files in the folder stay.
     *
     * @return the path of {@code index.html}
     * @throws OpcompatException if they cannot be written, if one would replace an input or a file that opcompat did not
     *     write, or if a template or a model's notes cannot be used
     */
    public Path writeTo(Path folder) {
        return write(folder, false);
    }

    /** As {@link #writeTo}, but replaces files that opcompat did not write too. An input is still never replaced. */
    public Path overwrite(Path folder) {
        return write(folder, true);
    }

    private Path write(Path folder, boolean force) {
        Map<String, byte[]> files = files();
        OutputRule rule = new OutputRule(SiteInputs.of(report, comparison, opcompat, options));
        new OutputFolder(folder, rule, force).replaceWith(files);
        return folder.resolve("index.html");
    }

    /** Each file by its relative path. */
    Map<String, byte[]> files() {
        return new SiteFiles(report, comparison, opcompat, options).all();
    }
}
