package dev.opcompat.site;

import dev.opcompat.internal.io.OutputFiles;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.ComparisonContent;
import dev.opcompat.site.internal.content.IndexContent;
import dev.opcompat.site.internal.content.ProgramContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.MarkdownWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report as static files: {@code index}, a page per program and {@code comparison}, each as HTML and as Markdown, and
 * {@code report.json}.
 */
public final class Site {
    private static final String COMPARISON = "comparison";

    private final Report report;
    private final @Nullable Comparison comparison;

    private Site(Report report, @Nullable Comparison comparison) {
        this.report = report;
        this.comparison = comparison;
    }

    public static Site of(Report report) {
        return new Site(report, null);
    }

    /** Adds the page of changes since a baseline. */
    public Site withComparison(Comparison comparison) {
        return new Site(report, comparison);
    }

    /**
     * Writes the files, replacing each whole or not at all.
     *
     * @return the path of {@code index.html}
     * @throws OpcompatException if they cannot be written
     */
    public Path writeTo(Path folder) {
        Map<Path, byte[]> contents = new LinkedHashMap<>();
        files().forEach((name, text) -> contents.put(folder.resolve(name), text.getBytes(StandardCharsets.UTF_8)));
        OutputFiles.writeAll(contents);
        return folder.resolve("index.html");
    }

    /** Each file's text by its relative path. The index comes after the pages that it links. */
    Map<String, String> files() {
        Map<String, List<Block>> pages = new LinkedHashMap<>();
        PageNames names = new PageNames();
        for (ProgramReport program : report.programs()) {
            pages.put("programs/" + names.claim(program.name()), ProgramContent.of(program));
        }
        List<String> programPages = List.copyOf(pages.keySet());
        if (comparison != null) {
            pages.put(COMPARISON, ComparisonContent.of(comparison));
        }
        pages.put("index", IndexContent.of(report, programPages, comparison == null ? null : COMPARISON));

        Map<String, String> files = new LinkedHashMap<>();
        files.put("report.json", Format.JSON.render(report));
        files.put(HtmlWriter.STYLESHEET, HtmlWriter.stylesheet());
        HtmlWriter html = new HtmlWriter();
        pages.forEach((page, document) -> {
            files.put(page + ".md", MarkdownWriter.write(document));
            files.put(page + ".html", html.write(document, page.contains("/") ? "../" : ""));
        });
        return files;
    }
}
