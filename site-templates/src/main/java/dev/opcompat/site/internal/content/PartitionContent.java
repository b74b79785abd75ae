package dev.opcompat.site.internal.content;

import static dev.opcompat.site.internal.content.Numbers.counted;
import static dev.opcompat.site.internal.content.Numbers.grouped;
import static dev.opcompat.site.internal.content.PartitionTerms.MIN_BLOCK_SIZE;

import dev.opcompat.Operator;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Partition.Settings;
import dev.opcompat.report.Segment;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A dry run: the figures, what to fix first, the {@link SegmentContent segments}, and other block sizes. */
public final class PartitionContent {
    private static final int MOST_NAMED = 3;

    private final Partition partition;
    private final PartitionTerms terms;

    public PartitionContent(String backend, Partition partition) {
        this.partition = partition;
        this.terms = PartitionTerms.of(backend);
    }

    /** A whole document for one program on one backend. */
    public static List<Block> of(DryRun.Program program) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading(1, program.name() + " on " + program.backend()));
        PartitionContent content = new PartitionContent(program.backend(), program.partition());
        blocks.add(new Block.Paragraph(content.headline()));
        blocks.addAll(content.summary());
        blocks.add(new Block.Heading(2, "Inputs and outputs"));
        List<List<Line>> rows = new ArrayList<>();
        program.signature().inputs().forEach(input -> rows.add(row("input", input)));
        program.signature().outputs().forEach(output -> rows.add(row("output", output)));
        blocks.add(new Block.Table(List.of(Column.text("Role"), Column.text("Value"), Column.text("Type")), rows));
        blocks.addAll(content.details(2));
        return blocks;
    }

    /** What follows the headline: the warnings and the settings. */
    public List<Block> summary() {
        List<Block> blocks = new ArrayList<>();
        for (String warning : partition.warnings()) {
            blocks.add(
                    new Block.Paragraph(Line.EMPTY.status("Warning", "warning").text(": " + warning)));
        }
        List<Line> notes = new ArrayList<>();
        if (!partition.engines().isEmpty()) {
            notes.add(Line.of("Operators in " + terms.withArticle() + ": " + hundredths(partition.averageEngine())
                    + " on average, " + grouped(partition.largestEngine()) + " at most."));
        }
        List<String> settings = settings();
        if (!settings.isEmpty()) {
            notes.add(Line.of("Settings: ").codes(settings, ", "));
        }
        notes.add(Line.of(
                partition.estimate()
                        ? "These figures are an estimate: they count the graph as the profile says it will be lowered."
                        : "These figures are exact: the graph is taken as lowered already."));
        blocks.add(new Block.Bullets(notes));
        return blocks;
    }

    /** Everything else, for a model's page. */
    public Block foldedDetails() {
        String rest = hasMinBlockSize() ? "each segment, and other block sizes" : "and each segment";
        return new Block.Folded("What to fix first, " + rest, details(4));
    }

    private boolean hasMinBlockSize() {
        return terms.has(MIN_BLOCK_SIZE) || partition.settings().minBlockSize() > 1;
    }

    /** Everything else, under headings of the given level. */
    private List<Block> details(int level) {
        List<Block> blocks = new ArrayList<>();
        if (!partition.unsupported().isEmpty()) {
            blocks.add(new Block.Heading(level, "Unsupported operators, the one to fix first at the top"));
            blocks.add(unsupported());
        }
        blocks.addAll(SegmentContent.of(partition, terms, level));
        if (!hasMinBlockSize()) {
            return blocks;
        }
        if (!partition.blockSizes().isEmpty()) {
            blocks.add(new Block.Heading(level, "Minimum block size"));
            blocks.add(blockSizes());
        }
        if (!partition.recommendations().isEmpty()) {
            blocks.add(new Block.Bullets(partition.recommendations().stream()
                    .map(this::recommendation)
                    .toList()));
        }
        return blocks;
    }

    /** Such as {@code 2 engines. Supported: 63 of 66 operators (95.45%). In engines: 60.} */
    public Line headline() {
        if (partition.totalOperators() == 0) {
            return Line.of("No " + terms.part() + ": the graph has no operators.");
        }
        int engines = partition.engines().size();
        return Line.of((engines == 0 ? "No " + terms.part() : counted(engines, terms.part()))
                + (partition.estimate() ? " (estimate)" : "")
                + ". Supported: " + grouped(partition.supportedOperators()) + " of "
                + counted(partition.totalOperators(), "operator") + " ("
                + percent(partition.supportedOperators(), partition.totalOperators()) + "). In " + terms.parts() + ": "
                + grouped(partition.operatorsInEngines()) + ".");
    }

    /** Each that the backend has, and any other that makes a difference. */
    private List<String> settings() {
        record Setting(String option, Object value, boolean inEffect) {}
        Settings all = partition.settings();
        return Stream.of(
                        new Setting(
                                "--partitioner",
                                all.partitioner().id(),
                                all.partitioner() != Partition.Partitioner.GLOBAL),
                        new Setting(MIN_BLOCK_SIZE, all.minBlockSize(), all.minBlockSize() > 1),
                        new Setting(
                                "--torch-executed-ops",
                                all.torchExecutedOps(),
                                !all.torchExecutedOps().isEmpty()),
                        new Setting(
                                "--require-full-compilation",
                                all.requireFullCompilation(),
                                all.requireFullCompilation()),
                        new Setting(
                                "--assume-dynamic-shape-support",
                                all.assumeDynamicShapeSupport(),
                                all.assumeDynamicShapeSupport()))
                .filter(setting -> terms.has(setting.option()) || setting.inEffect())
                .map(setting -> terms.nameOf(setting.option()) + "=" + setting.value())
                .toList();
    }

    private static List<Line> row(String role, ValueSpec value) {
        return List.of(Line.of(role), Line.ofCode(value.path()), Line.ofCode(SegmentContent.type(value)));
    }

    /** A backend refuses lowered operators, so each row leads with the saved calls that they come from. */
    private Block unsupported() {
        Map<Operator, List<Segment.Call>> refused = partition.fallbacks().stream()
                .flatMap(segment -> segment.nodes().stream())
                .filter(call -> call.cause() != Segment.Cause.BLOCK_TOO_SMALL)
                .collect(Collectors.groupingBy(Segment.Call::operator));
        int engines = partition.engines().size();
        List<List<Line>> rows = new ArrayList<>();
        for (Partition.Unsupported each : partition.unsupported()) {
            List<Segment.Call> calls = refused.getOrDefault(each.operator(), List.of());
            rows.add(List.of(
                    Line.someCodes(
                            calls.stream()
                                    .map(Segment.Call::savedOperator)
                                    .distinct()
                                    .toList(),
                            MOST_NAMED),
                    calls.stream()
                            .flatMap(call -> Stream.ofNullable(call.source()))
                            .findFirst()
                            .map(Places::fileAndLine)
                            .orElse(Line.EMPTY),
                    Line.ofCode(each.operator()).text(each.impure() ? " (impure)" : ""),
                    Numbers.line(each.calls()),
                    Line.of(
                            each.enginesSaved() == 0 && each.operatorsGained() == 0
                                    ? "no change by itself"
                                    : counted(engines - each.enginesSaved(), terms.part()) + ", with "
                                            + counted(each.operatorsGained(), "more operator"))));
        }
        return new Block.Table(
                List.of(
                        Column.text("Your code calls"),
                        Column.text("First at"),
                        Column.text("Refused as"),
                        Column.number("Calls"),
                        Column.text("If it were supported")),
                rows);
    }

    private Block blockSizes() {
        List<List<Line>> rows = new ArrayList<>();
        int next = 1;
        for (Partition.BlockSize each : partition.blockSizes()) {
            String range = each.from() + (each.to() > each.from() ? " to " + each.to() : "");
            rows.add(blockSize(range, each.engines(), each.operators()));
            next = each.to() + 1;
        }
        rows.add(blockSize(next + " or more", 0, 0));
        return new Block.Table(
                List.of(
                        Column.text(terms.nameOf(MIN_BLOCK_SIZE)),
                        Column.number(terms.capitalized() + "s"),
                        Column.number("In " + terms.parts()),
                        Column.number("Share")),
                rows);
    }

    private List<Line> blockSize(String range, int engines, int operators) {
        return List.of(
                Line.of(range),
                Numbers.line(engines),
                Numbers.line(operators),
                Line.of(percent(operators, partition.totalOperators())));
    }

    private Line recommendation(Partition.Recommendation each) {
        Line setting = Line.ofCode(terms.nameOf(MIN_BLOCK_SIZE) + "=" + each.minBlockSize());
        String gives = " gives " + counted(each.engines(), terms.part()) + ".";
        return switch (each.segmentation()) {
            case MINIMAL -> Line.of("To keep only the largest: ").plus(setting).text(gives);
            case MODERATE ->
                Line.of("To keep those of at least average size: ")
                        .plus(setting)
                        .text(gives);
            case CURRENT ->
                Line.of("The setting is " + partition.settings().minBlockSize() + ". The most that keeps every "
                                + terms.part() + " is ")
                        .plus(setting)
                        .text(".");
        };
    }

    /** Never rounded to all or nothing unless it is that. */
    static String percent(int part, int whole) {
        double percent = whole == 0 ? 0 : 100.0 * part / whole;
        return hundredths(part == 0 || part == whole ? percent : Math.min(Math.max(percent, 0.01), 99.99)) + "%";
    }

    private static String hundredths(double number) {
        long scaled = Math.round(number * 100);
        return grouped(scaled / 100) + "." + scaled / 10 % 10 + scaled % 10;
    }
}
