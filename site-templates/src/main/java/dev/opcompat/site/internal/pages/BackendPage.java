package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Backend;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.charts.Scale;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.BackendsPage.OperatorSet;
import java.util.ArrayList;
import java.util.List;

/** One backend: how the site's models fare on it, how much of each operator set it takes, and its profile's source. */
public record BackendPage(
        Opening opening,
        StripChart verdicts,
        List<Block> blockers,
        List<OperatorSet> operatorSets,
        List<Block> versions)
        implements Page {

    /** The coverages include the backend's on each of {@link BackendsPage#OPSETS}. */
    public static BackendPage of(Backend backend, List<Coverage> coverages, Report report, Links site) {
        List<OperatorSet> sets = new ArrayList<>();
        List<Figure> figures = new ArrayList<>();
        for (String opset : BackendsPage.OPSETS) {
            Coverage coverage = BackendsPage.find(coverages, backend, opset);
            String title = CoverageContent.title(opset);
            long all = coverage.operators().size();
            String summary = "All " + Numbers.counted(all, "operator") + ", with their conditions";
            sets.add(new OperatorSet(
                    opset,
                    title,
                    List.of(
                            Charts.support(Line.of("What the backend takes in the end"), coverage),
                            Charts.statuses(Line.of("How it treats an operator as saved"), coverage)),
                    List.of(new Block.Folded(summary, CoverageContent.details(coverage, 3)))));
            double share = Scale.share(CoverageContent.count(coverage, Support.SUPPORTED), all);
            figures.add(new Figure(Scale.percent(share), "of " + title));
        }
        String policy = backend.blocks() ? "blocks a program." : "falls back, and the program still runs.";
        return new BackendPage(
                new Opening(backend.id(), Line.of(backend.title() + ". An unsupported operator " + policy), figures),
                Charts.verdicts(report, backend.id()),
                Blockers.of(report.programs(), List.of(backend.id()), site.fromSubfolder()),
                sets,
                versions(backend));
    }

    @Override
    public String template() {
        return "pages/backend";
    }

    private static List<Block> versions(Backend backend) {
        List<List<Line>> rows = new ArrayList<>();
        backend.recordedWith().forEach((name, version) -> rows.add(List.of(Line.of(name), Line.ofCode(version))));
        Block revision = new Block.Paragraph(
                Line.of("The profile's revision is ").code(backend.revision()).text("."));
        return rows.isEmpty()
                ? List.of(revision)
                : List.of(new Block.Table(List.of(Column.text("Package"), Column.text("Version")), rows), revision);
    }
}
