package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Columns;
import dev.opcompat.site.internal.parts.Page;
import dev.opcompat.site.internal.parts.Part;
import dev.opcompat.site.internal.parts.Prose;
import dev.opcompat.site.internal.parts.Scale;
import dev.opcompat.site.internal.parts.Strip;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The backends side by side, and a page for each. */
public final class BackendPages {
    private final Report report;
    private final List<Backend> backends;
    private final List<CoverageFacts> coverages;
    private final Links links;

    /** The backends are among those of the instance. */
    public BackendPages(Report report, List<Backend> backends, Opcompat opcompat, Links links) {
        this.report = report;
        this.backends = List.copyOf(backends);
        this.coverages = BundledFacts.coverages(backends).orElseGet(() -> CoverageFacts.of(opcompat));
        this.links = links;
    }

    public Page overview() {
        List<Column> columns = Stream.of("Backend", "What it is", "An unsupported operator", "Recorded with")
                .map(Column::text)
                .toList();
        Block table = new Block.Table(
                columns,
                backends.stream()
                        .map(backend -> List.of(
                                links.backend(backend.id()).line(),
                                Line.of(backend.title()),
                                VerdictContent.verdict(backend.blocks() ? Verdict.BLOCKED : Verdict.FALLS_BACK),
                                ProfileContent.versions(backend)))
                        .toList());
        List<Page.Section> sections =
                new ArrayList<>(List.of(new Page.Section("profiles", "Profiles", List.of(Prose.of(table)))));
        for (String opset : CoverageFacts.OPSETS) {
            List<Strip> strips = new ArrayList<>();
            Map<String, List<Integer>> counts = new LinkedHashMap<>();
            for (Backend backend : backends) {
                CoverageFacts coverage = coverage(backend, opset);
                strips.add(support(links.backend(backend.id()).line(), coverage));
                counts.put(backend.id(), coverage.byStatus());
            }
            Block shares = new Block.Folded(
                    "Shares converted, lowered and left over", List.of(CoverageContent.shares(counts)));
            sections.add(new Page.Section(
                    opset, CoverageContent.title(opset), List.of(new Columns(strips), Prose.of(shares))));
        }
        return new Page(
                Links.BACKENDS,
                Links.BACKENDS,
                Line.of("Backends"),
                Line.of("How much of each operator set a backend takes, after its own lowering."),
                List.of(Page.Figure.counting(backends.size(), "backend")),
                sections);
    }

    public Page of(Backend backend) {
        Links here = links.fromSubfolder();
        List<Page.Section> sections = new ArrayList<>();
        List<Page.Figure> figures = new ArrayList<>();
        sections.add(new Page.Section("models", "These models", models(backend, here)));
        for (String opset : CoverageFacts.OPSETS) {
            CoverageFacts coverage = coverage(backend, opset);
            sections.add(new Page.Section(opset, CoverageContent.title(opset), parts(coverage)));
            double share = Scale.share(coverage.count(Support.SUPPORTED), coverage.size());
            figures.add(new Page.Figure(Scale.percent(share), "of " + CoverageContent.title(opset)));
        }
        sections.add(new Page.Section("versions", "Recorded from", versions(backend)));
        String policy = backend.blocks() ? "blocks a program." : "falls back, and the program still runs.";
        return new Page(
                links.backendPage(backend.id()),
                Links.BACKENDS,
                Line.of(backend.id()),
                Line.of(backend.title() + ". An unsupported operator " + policy),
                figures,
                sections);
    }

    private List<Part> models(Backend backend, Links here) {
        Map<Verdict, Long> counts = report.programs().stream()
                .flatMap(program -> program.backends().stream())
                .filter(on -> on.backend().equals(backend.id()))
                .collect(Collectors.groupingBy(Assessment::verdict, TreeMap::new, Collectors.counting()));
        List<Strip.Piece> pieces = new ArrayList<>();
        counts.forEach(
                (verdict, count) -> pieces.add(new Strip.Piece(verdict.label(), verdict.id(), verdict.label(), count)));
        List<Part> parts = new ArrayList<>(List.of(new Strip(Line.of("Models by verdict"), "Models", pieces)));
        parts.addAll(Blockers.of(report.programs(), List.of(backend.id()), here));
        return parts;
    }

    private static List<Part> versions(Backend backend) {
        List<List<Line>> rows = new ArrayList<>();
        backend.recordedWith().forEach((name, version) -> rows.add(List.of(Line.of(name), Line.ofCode(version))));
        List<Block> blocks = new ArrayList<>();
        if (!rows.isEmpty()) {
            blocks.add(new Block.Table(List.of(Column.text("Package"), Column.text("Version")), rows));
        }
        blocks.add(new Block.Paragraph(
                Line.of("The profile's revision is ").code(backend.revision()).text(".")));
        return Prose.ifAny(blocks);
    }

    private CoverageFacts coverage(Backend backend, String opset) {
        return coverages.stream()
                .filter(facts ->
                        facts.backend().equals(backend.id()) && facts.opset().equals(opset))
                .findFirst()
                .orElseThrow();
    }

    private static List<Part> parts(CoverageFacts coverage) {
        List<Strip.Piece> statuses = Stream.of(Coverage.Status.values())
                .map(status -> new Strip.Piece(label(status), tone(status), label(status), coverage.count(status)))
                .toList();
        return List.of(
                new Columns(List.of(
                        support(Line.of("What the backend takes in the end"), coverage),
                        new Strip(Line.of("How it treats an operator as saved"), "Operators", statuses))),
                coverage.details());
    }

    private static Strip support(Line title, CoverageFacts coverage) {
        return new Strip(
                title,
                "Operators",
                Stream.of(Support.values())
                        .map(support ->
                                new Strip.Piece(support.id(), support.id(), support.id(), coverage.count(support)))
                        .toList());
    }

    private static String label(Coverage.Status status) {
        return status.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    private static String tone(Coverage.Status status) {
        return switch (status) {
            case CONVERTED -> "supported";
            case LEGACY_CONVERTED -> "warning";
            case LOWERED -> "lowered";
            case FALLBACK -> "fallback";
        };
    }
}
