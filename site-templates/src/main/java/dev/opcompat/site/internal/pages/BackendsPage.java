package dev.opcompat.site.internal.pages;

import dev.opcompat.internal.profile.Scopes;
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
    public static BackendsPage of(List<Backend> unsorted, List<Coverage> coverages, Links links) {
        BackendColumns columns = new BackendColumns(links);
        List<Backend> backends = columns.sorted(unsorted);
        List<Block> profiles = new ArrayList<>();
        columns.byDestination().forEach((destination, ids) -> {
            if (!destination.isEmpty()) {
                profiles.add(new Block.Heading(3, destination));
            }
            profiles.add(profiles(
                    backends.stream().filter(each -> ids.contains(each.id())).toList(), links));
        });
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
        Line lede = Line.of("What each backend is, and how much of each operator set a model can use on it.");
        return new BackendsPage(
                new Opening("Backends", lede, List.of(Figure.counting(backends.size(), "backend"))), profiles, sets);
    }

    private static Block profiles(List<Backend> backends, Links links) {
        return new Block.Table(
                Stream.of("Backend", "What it is", "A call that it declines", "Recorded with")
                        .map(Column::text)
                        .toList(),
                backends.stream()
                        .map(backend -> List.of(
                                links.backend(backend.id()).line(),
                                Line.of(backend.title())
                                        .text(Scopes.of(backend.id()).isEmpty() ? "" : ". " + Scopes.of(backend.id())),
                                VerdictContent.verdict(backend.blocks() ? Verdict.BLOCKED : Verdict.FALLS_BACK),
                                ProfileContent.versions(backend)))
                        .toList());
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
