package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Backend;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The backends side by side. */
public record BackendsPage(Opening opening, List<Block> profiles, List<OperatorSet> operatorSets) implements Page {
    /** The operator sets that the pages measure. */
    public static final List<String> OPSETS = List.of("aten", "prims", "python");

    /** How much of an operator set is taken: by each backend on this page, and by one on that backend's own. */
    public record OperatorSet(String id, String title, List<StripChart> charts, List<Block> details) {}

    /** The coverages include those of each backend on each of {@link #OPSETS}. */
    public static BackendsPage of(List<Backend> backends, List<Coverage> coverages, Links links) {
        Block profiles = new Block.Table(
                Stream.of("Backend", "What it is", "An unsupported operator", "Recorded with")
                        .map(Column::text)
                        .toList(),
                backends.stream()
                        .map(backend -> List.of(
                                links.backend(backend.id()).line(),
                                Line.of(backend.title()),
                                VerdictContent.verdict(backend.blocks() ? Verdict.BLOCKED : Verdict.FALLS_BACK),
                                ProfileContent.versions(backend)))
                        .toList());
        List<OperatorSet> sets = new ArrayList<>();
        for (String opset : OPSETS) {
            List<Coverage> ofSet = backends.stream()
                    .map(backend -> find(coverages, backend, opset))
                    .toList();
            sets.add(new OperatorSet(
                    opset,
                    CoverageContent.title(opset),
                    ofSet.stream()
                            .map(each ->
                                    Charts.support(links.backend(each.backend()).line(), each))
                            .toList(),
                    List.of(new Block.Folded(
                            "Shares converted, lowered and left over", List.of(CoverageContent.shares(ofSet))))));
        }
        Line lede = Line.of("How much of each operator set a backend takes, after its own lowering.");
        return new BackendsPage(
                new Opening("Backends", lede, List.of(Figure.counting(backends.size(), "backend"))),
                List.of(profiles),
                sets);
    }

    static Coverage find(List<Coverage> coverages, Backend backend, String opset) {
        return coverages.stream()
                .filter(each ->
                        each.backend().equals(backend.id()) && each.opset().equals(opset))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public String template() {
        return "pages/backends";
    }
}
