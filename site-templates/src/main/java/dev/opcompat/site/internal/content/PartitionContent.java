package dev.opcompat.site.internal.content;

import static dev.opcompat.site.internal.content.Numbers.counted;
import static dev.opcompat.site.internal.content.Numbers.grouped;

import dev.opcompat.report.DryRun;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Partition.Settings;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;

/** A dry run: the figures, what to fix first, the {@link SegmentContent segments}, and other block sizes. */
public final class PartitionContent {
    private PartitionContent() {}

    /** A whole document for one program on one backend. */
    public static List<Block> of(DryRun.Program program) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading(1, program.name() + " on " + program.backend()));
        blocks.addAll(summary(program.partition()));
        blocks.add(new Block.Heading(2, "Inputs and outputs"));
        List<List<Line>> rows = new ArrayList<>();
        program.signature().inputs().forEach(input -> rows.add(row("input", input)));
        program.signature().outputs().forEach(output -> rows.add(row("output", output)));
        blocks.add(new Block.Table(List.of(Column.text("Role"), Column.text("Value"), Column.text("Type")), rows));
        blocks.addAll(details(program.partition(), 2));
        return blocks;
    }

    /** The answer, the warnings and the settings, with no heading. */
    public static List<Block> summary(Partition partition) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(Line.of(headline(partition))));
        for (String warning : partition.warnings()) {
            blocks.add(
                    new Block.Paragraph(Line.EMPTY.status("Warning", "warning").text(": " + warning)));
        }
        List<Line> notes = new ArrayList<>();
        if (!partition.engines().isEmpty()) {
            notes.add(Line.of("Operators in an engine: " + hundredths(partition.averageEngine()) + " on average, "
                    + grouped(partition.largestEngine()) + " at most."));
        }
        notes.add(Line.of("Settings: ").codes(settings(partition.settings()), ", "));
        notes.add(Line.of(
                partition.estimate()
                        ? "These figures are an estimate: they count the graph as the profile says it will be lowered."
                        : "These figures are exact: the graph is taken as lowered already."));
        blocks.add(new Block.Bullets(notes));
        return blocks;
    }

    /** Everything else, under headings of the given level. */
    public static List<Block> details(Partition partition, int level) {
        List<Block> blocks = new ArrayList<>();
        if (!partition.unsupported().isEmpty()) {
            blocks.add(new Block.Heading(level, "Unsupported operators, the one to fix first at the top"));
            blocks.add(unsupported(partition));
        }
        blocks.addAll(SegmentContent.of(partition, level));
        if (!partition.blockSizes().isEmpty()) {
            blocks.add(new Block.Heading(level, "Minimum block size"));
            blocks.add(blockSizes(partition));
        }
        if (!partition.recommendations().isEmpty()) {
            blocks.add(new Block.Bullets(partition.recommendations().stream()
                    .map(PartitionContent::recommendation)
                    .toList()));
        }
        return blocks;
    }

    /** Such as {@code 2 engines. 63 of 66 operators are supported (95.45%), and 60 run in an engine.} */
    public static String headline(Partition partition) {
        if (partition.totalOperators() == 0) {
            return "No engine: the graph has no operators.";
        }
        int engines = partition.engines().size();
        return (engines == 0 ? "No engine" : counted(engines, "engine")) + (partition.estimate() ? " (estimate)" : "")
                + ". Supported: " + grouped(partition.supportedOperators()) + " of "
                + counted(partition.totalOperators(), "operator") + " ("
                + percent(partition.supportedOperators(), partition.totalOperators()) + "). In engines: "
                + grouped(partition.operatorsInEngines()) + ".";
    }

    private static List<String> settings(Settings settings) {
        return List.of(
                "partitioner=" + settings.partitioner().id(),
                "min_block_size=" + settings.minBlockSize(),
                "torch_executed_ops=" + settings.torchExecutedOps(),
                "require_full_compilation=" + settings.requireFullCompilation(),
                "assume_dynamic_shape_support=" + settings.assumeDynamicShapeSupport());
    }

    private static List<Line> row(String role, ValueSpec value) {
        return List.of(Line.of(role), Line.ofCode(value.path()), Line.ofCode(SegmentContent.type(value)));
    }

    private static Block unsupported(Partition partition) {
        return new Block.Table(
                List.of(
                        Column.text("Operator"),
                        Column.number("Calls"),
                        Column.number("Engines saved"),
                        Column.number("Operators gained")),
                partition.unsupported().stream()
                        .map(each -> List.of(
                                Line.ofCode(each.operator()).text(each.impure() ? " (impure)" : ""),
                                Numbers.line(each.calls()),
                                Numbers.line(each.enginesSaved()),
                                Numbers.line(each.operatorsGained())))
                        .toList());
    }

    private static Block blockSizes(Partition partition) {
        List<List<Line>> rows = new ArrayList<>();
        int next = 1;
        for (Partition.BlockSize each : partition.blockSizes()) {
            String range = each.from() + (each.to() > each.from() ? " to " + each.to() : "");
            rows.add(blockSize(range, each.engines(), each.operators(), partition));
            next = each.to() + 1;
        }
        rows.add(blockSize(next + " or more", 0, 0, partition));
        return new Block.Table(
                List.of(
                        Column.text("min_block_size"),
                        Column.number("Engines"),
                        Column.number("In engines"),
                        Column.number("Share")),
                rows);
    }

    private static List<Line> blockSize(String range, int engines, int operators, Partition partition) {
        return List.of(
                Line.of(range),
                Numbers.line(engines),
                Numbers.line(operators),
                Line.of(percent(operators, partition.totalOperators())));
    }

    private static Line recommendation(Partition.Recommendation each) {
        String aim = switch (each.segmentation()) {
            case MINIMAL -> "Least segmentation: ";
            case MODERATE -> "Moderate segmentation: ";
            case CURRENT -> "The present segmentation: ";
        };
        return Line.of(aim)
                .code("min_block_size=" + each.minBlockSize())
                .text(" gives " + counted(each.engines(), "engine") + ".");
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
