package dev.opcompat.site;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.json.Json;
import dev.opcompat.internal.json.ReportJson;
import dev.opcompat.internal.text.TextFiles;
import dev.opcompat.internal.work.Parallel;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.Glossary;
import dev.opcompat.site.internal.document.Manual;
import dev.opcompat.site.internal.document.Notes;
import dev.opcompat.site.internal.html.RowDetails;
import dev.opcompat.site.internal.html.Templates;
import dev.opcompat.site.internal.html.Theme;
import dev.opcompat.site.internal.pages.BackendPage;
import dev.opcompat.site.internal.pages.BackendsPage;
import dev.opcompat.site.internal.pages.Baselines;
import dev.opcompat.site.internal.pages.ComparisonPage;
import dev.opcompat.site.internal.pages.GlossaryPage;
import dev.opcompat.site.internal.pages.IndexPage;
import dev.opcompat.site.internal.pages.Links;
import dev.opcompat.site.internal.pages.ManualPage;
import dev.opcompat.site.internal.pages.OperatorsPage;
import dev.opcompat.site.internal.pages.Page;
import dev.opcompat.site.internal.pages.ProgramPage;
import dev.opcompat.site.internal.pages.SourceLinks;
import dev.opcompat.site.internal.pages.StoredAnswers;
import dev.opcompat.site.internal.twins.Twins;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Makes every file of a site, in parallel. */
final class SiteFiles {
    private final Report report;
    private final @Nullable Comparison comparison;
    private final @Nullable Opcompat opcompat;
    private final SiteOptions options;
    private final Links links;
    private final Theme theme;
    private final Templates templates;
    private final Map<String, String> menu = new LinkedHashMap<>();
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();

    SiteFiles(Report report, @Nullable Comparison comparison, @Nullable Opcompat opcompat, SiteOptions options) {
        this.report = report;
        this.comparison = comparison;
        this.opcompat = Links.of(report, false).backendIds().isEmpty() ? null : opcompat;
        this.options = options;
        this.links = Links.of(report, this.opcompat != null);
        this.theme = new Theme(options.templates);
        menu.put(Links.INDEX, "Models");
        if (comparison != null) {
            menu.put(Links.COMPARISON, "Changes");
        }
        if (this.opcompat != null) {
            menu.put(Links.BACKENDS, "Backends");
            menu.put(Links.OPERATORS, "Operators");
        }
        menu.put(Glossary.PAGE, "Glossary");
        this.templates = new Templates(options.templates, options.title, menu, theme.stylesheets());
    }

    /** By relative path. Subfolders come first, so that no index is published before the pages that it links. */
    Map<String, byte[]> all() {
        List<Runnable> jobs = new ArrayList<>();
        if (opcompat != null) {
            Opcompat source = opcompat;
            List<Backend> backends = backends(source);
            // The longest job of a small site starts first.
            jobs.add(() -> OperatorsPage.of(report, backends, source, links).forEach(this::addOperators));
            jobs.add(() -> addBackends(source, backends));
        }
        jobs.add(() -> files.put("report.json", Json.bytes(ReportJson.of(report))));
        jobs.add(() -> add(Links.INDEX, IndexPage.of(options.title, report, comparison, links)));
        jobs.add(() -> add(Glossary.PAGE, GlossaryPage.of()));
        jobs.add(() -> add(Manual.PAGE, ManualPage.of()));
        if (comparison != null) {
            Comparison changes = comparison;
            jobs.add(() -> add(Links.COMPARISON, ComparisonPage.of(changes, links)));
        }
        Baselines baselines = new Baselines(comparison);
        SourceLinks sources = options.sourceLinks();
        report.programs().forEach(program -> jobs.add(() -> addProgram(program, baselines, sources)));
        Parallel.run(jobs);

        Map<String, byte[]> ordered = new TreeMap<>(
                Comparator.comparing((String path) -> !path.contains("/")).thenComparing(Comparator.naturalOrder()));
        ordered.putAll(theme.files());
        ordered.putAll(files);
        return ordered;
    }

    private List<Backend> backends(Opcompat source) {
        List<Backend> known = source.backends();
        return links.backendIds().stream()
                .map(id -> known.stream()
                        .filter(backend -> backend.id().equals(id))
                        .findFirst()
                        .orElseThrow(() -> new OpcompatException(
                                "The report was made with other backends: " + id + " is not among these.")))
                .toList();
    }

    private void addOperators(OperatorsPage page) {
        add(page.path(), Links.OPERATORS, page);
        put(RowDetails.pathOf(page), RowDetails.scriptOf(page));
    }

    private void addBackends(Opcompat source, List<Backend> backends) {
        List<Coverage> coverages = StoredAnswers.coverages(backends, source);
        add(Links.BACKENDS, BackendsPage.of(backends, coverages, links));
        for (Backend backend : backends) {
            add(links.backendPage(backend.id()), Links.BACKENDS, BackendPage.of(backend, coverages, report, links));
        }
    }

    private void addProgram(ProgramReport program, Baselines baselines, SourceLinks sources) {
        ProgramPage page = ProgramPage.of(program, notes(program).orElse(null), baselines, links, sources);
        add(links.program(program.name()), Links.INDEX, page);
        page.badges().forEach(badge -> put(badge.path(), templates.draw(badge)));
        links.asciiPaths(program).forEach((copy, original) -> files.put(copy, files.get(original)));
    }

    /** The Markdown file of the same name beside the model. */
    private Optional<Notes> notes(ProgramReport program) {
        String name = SiteInputs.notesOf(program);
        try {
            Path file = FileNames.resolve(options.baseFolder, name);
            if (name.equals(program.file()) || !Files.isRegularFile(file)) {
                return Optional.empty();
            }
            if (Files.size(file) > Limits.NOTES_KIBIBYTES << 10) {
                return Optional.of(Notes.of("The notes beside this model are left out: they are over the limit of "
                        + Limits.NOTES_KIBIBYTES + " KiB."));
            }
            return Optional.of(TextFiles.readLeniently(file))
                    .filter(text -> !text.isBlank())
                    .map(Notes::of);
        } catch (InvalidPathException notAFileName) {
            return Optional.empty();
        } catch (IOException e) {
            throw new OpcompatException(name + ": cannot be read: " + IoErrors.reason(e) + ".", e);
        }
    }

    private void add(String path, Page page) {
        add(path, path, page);
    }

    /** The path has no extension. The area is the path of the menu's entry that the page belongs to. */
    private void add(String path, String area, Page page) {
        String root = path.contains("/") ? "../" : "";
        Optional<String> twin = Twins.of(page, root, menu);
        twin.ifPresent(markdown -> put(path + ".md", markdown));
        put(path + ".html", templates.draw(page, root, area, twin.isPresent() ? path + ".md" : ""));
    }

    private void put(String path, String text) {
        files.put(path, text.getBytes(StandardCharsets.UTF_8));
    }
}
