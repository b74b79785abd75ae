package dev.opcompat.site.internal.pages;

import dev.opcompat.internal.profile.Destinations;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.ExecutionPlan;
import dev.opcompat.report.Partition;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Weights;
import dev.opcompat.site.internal.charts.BarChart;
import dev.opcompat.site.internal.charts.StripChart;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.PartitionContent;
import dev.opcompat.site.internal.content.PartitionTerms;
import dev.opcompat.site.internal.content.PlanContent;
import dev.opcompat.site.internal.content.ProgramContent;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.Notes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One model: verdicts first, then findings and where they sit, then the facts.
 *
 * @param remarks what a reader should know before trusting the verdicts
 * @param notes the user's own
 * @param findingGroups the findings by backend, for users' templates; the bundled one shows the causes
 * @param manyFindings whether they are enough to be worth a filter
 * @param destinations the verdicts, grouped by where a model is going
 * @param causes the findings again, with one card for all that are about the same calls
 * @param plan what a {@code .pte} asks of the runtime
 */
public record ProgramPage(
        Opening opening,
        List<Block> remarks,
        List<VerdictCard> verdicts,
        @Nullable Notes notes,
        List<FindingGroup> findingGroups,
        boolean manyFindings,
        @Nullable ModuleTree modules,
        List<Split> partitions,
        List<Block> signature,
        List<Block> plan,
        Facts operators,
        List<Block> unconverted,
        Facts weights,
        List<Block> file,
        List<Badge> badges,
        List<Destination> destinations,
        List<Cause> causes)
        implements Page {
    /** The JSON names every node. Six backends' worth of them would be most of a large model's page. */
    private static final int MOST_NODES = 25;

    private static final int FILTER_FROM = 7;

    /** The verdicts of the backends for one kind of place, such as phones. The title is empty if there are few backends. */
    public record Destination(String title, List<VerdictCard> verdicts) {}

    /** How one backend partitions the model. */
    public record Split(String id, String backend, StripChart chart, List<Block> details) {}

    /** A sentence, then charts and tables. */
    public record Facts(List<Block> summary, List<BarChart> charts, List<Block> tables) {
        static Facts of(List<Block> blocks, List<BarChart> charts) {
            return new Facts(blocks.subList(0, 1), charts, blocks.subList(1, blocks.size()));
        }
    }

    public static ProgramPage of(
            ProgramReport program, @Nullable Notes notes, Baselines baselines, Links site, SourceLinks sources) {
        Links links = site.fromSubfolder();
        List<BackendFinding> findings = BackendFinding.allOf(program, links);
        FindingCards cards = new FindingCards(links, sources);
        List<VerdictCard> verdicts = program.backends().stream()
                .map(on -> VerdictCard.of(program.name(), on, baselines, links))
                .toList();
        Weights weights = program.weights();
        return new ProgramPage(
                new Opening(program.name(), lede(program, baselines, links), figures(program)),
                ProgramContent.notes(program),
                verdicts,
                notes,
                FindingGroup.of(program, findings, cards, links),
                findings.size() >= FILTER_FROM,
                Modules.of(program, links).tree(),
                partitions(program, links),
                ProgramContent.signature(program),
                PlanContent.of(program),
                Facts.of(
                        ProgramContent.operators(
                                program, operator -> links.operator(operator).code()),
                        program.graph().operators().isEmpty() ? List.of() : List.of(Charts.operators(program))),
                VerdictContent.dispatchFailures(program, MOST_NODES),
                Facts.of(
                        ProgramContent.weights(program),
                        weights.totalBytes() == 0
                                ? List.of()
                                : List.of(Charts.weightsByModule(weights), Charts.weightsByDtype(weights))),
                ProgramContent.file(program),
                links.badges(program),
                destinations(verdicts),
                Cause.of(findings, cards, links));
    }

    private static List<Destination> destinations(List<VerdictCard> verdicts) {
        List<Destination> groups = new ArrayList<>();
        Destinations.grouped(verdicts.stream().map(card -> card.backend().id()).toList())
                .forEach((title, ids) -> groups.add(new Destination(
                        title,
                        verdicts.stream()
                                .filter(card -> ids.contains(card.backend().id()))
                                .toList())));
        return groups;
    }

    @Override
    public String template() {
        return "pages/program";
    }

    private static Line lede(ProgramReport program, Baselines baselines, Links links) {
        StringJoiner answer = new StringJoiner(" ");
        Map<VerdictLabel, List<String>> byLabel = new TreeMap<>();
        for (Assessment on : program.backends()) {
            byLabel.computeIfAbsent(VerdictLabel.of(on), unused -> new ArrayList<>())
                    .add(links.shortName(on.backend()));
        }
        byLabel.forEach((label, backends) -> answer.add(
                Character.toUpperCase(label.text().charAt(0)) + label.text().substring(1) + " on "
                        + (byLabel.size() == 1 && backends.size() > 1 ? "every backend" : String.join(", ", backends))
                        + "."));
        Line lede = Line.of(answer.toString());
        return baselines.changed(program.name())
                ? lede.text(" ")
                        .link("Changed since the baseline", links.changes(program.name()))
                        .text(".")
                : lede;
    }

    private static List<Figure> figures(ProgramReport program) {
        ExecutionPlan plan = program.plan();
        return List.of(
                plan == null
                        ? Figure.counting(program.weights().parameters().totalElements(), "parameter")
                        : new Figure(Numbers.bytes(plan.plannedBytes()), "of planned memory"),
                new Figure(Numbers.bytes(program.weights().totalBytes()), "of weights"),
                Figure.counting(program.graph().calls(), "call"),
                Figure.counting(program.graph().operators().size(), "operator"));
    }

    private static List<Split> partitions(ProgramReport program, Links links) {
        List<Split> splits = new ArrayList<>();
        for (Assessment on : program.backends()) {
            Partition partition = on.partition();
            if (partition != null && partition.totalOperators() > 0) {
                PartitionContent content = new PartitionContent(on.backend(), partition);
                List<Block> details = new ArrayList<>(content.summary());
                details.add(content.foldedDetails());
                splits.add(new Split(
                        "partition-" + links.verdictAnchor(on.backend()),
                        on.backend(),
                        Charts.partition(content.headline(), partition, PartitionTerms.of(on.backend())),
                        details));
            }
        }
        return splits;
    }
}
