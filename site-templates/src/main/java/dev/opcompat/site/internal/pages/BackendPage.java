package dev.opcompat.site.internal.pages;

import dev.opcompat.internal.explain.Availability;
import dev.opcompat.internal.profile.Scopes;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.charts.Scale;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.BackendsPage.OperatorSet;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** One backend: how the site's models fare on it, how much of each operator set it takes, and its profile's source. */
public record BackendPage(
        Opening opening,
        StripChart verdicts,
        List<Block> blockers,
        List<OperatorSet> operatorSets,
        List<Block> versions,
        Link manual)
        implements Page {

    /** The coverages include the backend's on each of {@link BackendsPage#OPSETS}. */
    public static BackendPage of(Backend backend, List<Coverage> coverages, Report report, Links site) {
        List<OperatorSet> sets = new ArrayList<>();
        for (String opset : BackendsPage.OPSETS) {
            Coverage coverage = BackendsPage.find(coverages, backend, opset);
            String title = CoverageContent.title(opset);
            String summary = "All " + Numbers.counted(coverage.operators().size(), "operator") + ", with their limits";
            sets.add(new OperatorSet(
                    opset,
                    title,
                    List.of(
                            Charts.support(Line.of("Whether a model can use an operator"), coverage),
                            Charts.statuses(Line.of("What is registered for it: a converter or a lowering"), coverage)),
                    List.of(new Block.Folded(summary, CoverageContent.details(coverage, 3)))));
        }
        VerdictCounts verdicts = VerdictCounts.of(report, backend.id());
        Coverage core = BackendsPage.find(coverages, backend, BackendsPage.OPSETS.get(0));
        return new BackendPage(
                new Opening(
                        backend.id(),
                        lede(backend, verdicts),
                        List.of(
                                figure(core, Availability.YES, "of " + CoverageContent.title(core.opset()) + " taken"),
                                figure(core, Availability.PARTLY, "more in part"))),
                Charts.verdicts(verdicts, backend.id()),
                Blockers.of(report.programs(), List.of(backend.id()), site.fromSubfolder()),
                sets,
                versions(backend),
                ManualPage.about(backend.id()));
    }

    @Override
    public String template() {
        return "pages/backend";
    }

    private static Line lede(Backend backend, VerdictCounts verdicts) {
        String runs = VerdictLabel.of(Verdict.RUNS, backend.id()).text();
        StringJoiner counts =
                new StringJoiner(", ", " Of " + Numbers.counted(verdicts.judged(), "model") + " judged, ", ". ");
        verdicts.byVerdict()
                .forEach((verdict, count) -> counts.add(Numbers.grouped(count) + " "
                        + switch (verdict) {
                            case RUNS -> count == 1 ? runs : runs.replaceFirst("s\\b", "");
                            case FALLS_BACK -> count == 1 ? "falls back" : "fall back";
                            case UNCERTAIN, BLOCKED -> (count == 1 ? "is " : "are ") + verdict.label();
                        }));
        String policy = backend.blocks()
                ? "One call that it does not take blocks a model."
                : "A call that it declines falls back; one that fails to lower, load or run blocks the model.";
        return Line.of(backend.title() + "." + counts + policy + (" " + Scopes.of(backend.id())).stripTrailing());
    }

    private static Figure figure(Coverage coverage, Availability availability, String label) {
        double share = Scale.share(
                CoverageContent.count(coverage, availability),
                coverage.operators().size());
        return new Figure(Scale.percent(share), label);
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
