package dev.opcompat.site.internal.content;

import static dev.opcompat.site.internal.content.Numbers.grouped;

import dev.opcompat.Operator;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Segment.Bytes;
import dev.opcompat.report.Segment.Crossing;
import dev.opcompat.report.SourceLine;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A partition's segments in execution order, what crosses each engine's boundary, and the calls outside engines. */
final class SegmentContent {
    /** JSON has every row. */
    private static final int MOST_ROWS = 200;

    private record Boundary(String engine, String role, Crossing crossing) {}

    private record Outside(String segment, Segment.Call call) {}

    private SegmentContent() {}

    static List<Block> of(Partition partition, PartitionTerms terms, int level) {
        List<Boundary> boundaries = new ArrayList<>();
        for (Segment.Engine engine : partition.engines()) {
            engine.inputs().forEach(input -> boundaries.add(new Boundary(engine.name(), "input", input)));
            engine.outputs().forEach(output -> boundaries.add(new Boundary(engine.name(), "output", output)));
        }
        // A getitem only picks a result of the call before it.
        List<Outside> outside = partition.fallbacks().stream()
                .flatMap(segment -> segment.nodes().stream().map(call -> new Outside(segment.name(), call)))
                .filter(each -> !each.call().operator().equals(Operator.GETITEM))
                .toList();

        List<Block> blocks = new ArrayList<>();
        blocks.addAll(table(
                new Block.Heading(level, "Segments in execution order"),
                List.of(
                        Column.text("Segment"),
                        Column.text("Kind"),
                        Column.number("Operators"),
                        Column.number("Bytes in"),
                        Column.number("Bytes out")),
                partition.segments(),
                segment -> row(segment, terms)));
        blocks.addAll(table(
                new Block.Heading(level, terms.capitalized() + " inputs and outputs"),
                List.of(
                        Column.text(terms.capitalized()),
                        Column.text("Role"),
                        Column.text("Value"),
                        Column.text("Type"),
                        Column.number("Bytes")),
                boundaries,
                SegmentContent::row));
        blocks.addAll(table(
                new Block.Heading(level, "Calls outside " + terms.parts()),
                List.of(
                        Column.text("Segment"),
                        Column.text("Layer location"),
                        Column.text("Operator"),
                        Column.text("Why"),
                        Column.text("Source")),
                outside,
                SegmentContent::row));
        blocks.addAll(reasons(outside));
        return blocks;
    }

    private static <T> List<Block> table(
            Block heading, List<Column> columns, List<T> items, Function<T, List<Line>> row) {
        if (items.isEmpty()) {
            return List.of();
        }
        Block table = new Block.Table(
                columns, items.stream().limit(MOST_ROWS).map(row).toList());
        String more = "And " + grouped(items.size() - MOST_ROWS) + " more, listed in the JSON.";
        return items.size() > MOST_ROWS
                ? List.of(heading, table, new Block.Paragraph(Line.of(more)))
                : List.of(heading, table);
    }

    private static List<Line> row(Segment segment, PartitionTerms terms) {
        Segment.Engine engine = segment instanceof Segment.Engine it ? it : null;
        return List.of(
                Line.ofCode(segment.name()),
                Line.of(engine == null ? "fallback" : terms.part()),
                Numbers.line(segment.operatorCount()),
                Line.of(engine == null ? "" : bytes(engine.inputBytes())),
                Line.of(engine == null ? "" : bytes(engine.outputBytes())));
    }

    private static List<Line> row(Boundary boundary) {
        ValueSpec value = boundary.crossing().value();
        return List.of(
                Line.ofCode(boundary.engine()),
                Line.of(boundary.role()),
                Line.ofCode(value.name()),
                Line.ofCode(type(value)),
                Line.of(bytes(boundary.crossing().bytes())));
    }

    private static List<Line> row(Outside outside) {
        Segment.Call call = outside.call();
        SourceLine source = call.source();
        return List.of(
                Line.ofCode(outside.segment()),
                Line.ofCode(call.module().isEmpty() ? call.name() : call.module() + "/" + call.name()),
                Line.ofCode(call.operator()),
                Line.of(call.cause().label()),
                source == null ? Line.EMPTY : Places.fileAndLine(source));
    }

    /** The sentences that say more than the table's few words. */
    private static List<Block> reasons(List<Outside> outside) {
        List<Line> reasons = outside.stream()
                .map(Outside::call)
                .filter(call -> call.cause() != Segment.Cause.BLOCK_TOO_SMALL && call.cause() != Segment.Cause.EXCLUDED)
                .filter(call -> call.cause() != Segment.Cause.NO_CONVERTER
                        || !call.operator().equals(call.savedOperator()))
                .map(call -> Line.ofCode(call.savedOperator()).text(": " + call.reason()))
                .distinct()
                .toList();
        return reasons.isEmpty() ? List.of() : List.of(new Block.Bullets(reasons));
    }

    /** Such as {@code float32[s0 (min 2, max 64), 3]}. */
    static String type(ValueSpec value) {
        Dimension symbol = value.symbol();
        if (value.dtype() != null) {
            return value.shape().stream()
                    .map(SegmentContent::size)
                    .collect(Collectors.joining(", ", value.dtype() + "[", "]"));
        }
        return symbol == null ? value.summary() : value.kind().id() + " " + size(symbol);
    }

    private static String size(Dimension dimension) {
        if (!(dimension instanceof Dimension.Dynamic size) || (size.min() == null && size.max() == null)) {
            return dimension.toString();
        }
        String min = size.min() == null ? "no min" : "min " + size.min();
        return size + " (" + min + ", " + (size.max() == null ? "no max" : "max " + size.max()) + ")";
    }

    static String bytes(Bytes bytes) {
        Long max = bytes.max();
        if (max == null) {
            return bytes.min() == 0 ? "not known" : Numbers.bytes(bytes.min()) + " or more";
        }
        return Numbers.bytes(bytes.min()) + (bytes.isExact() ? "" : " to " + Numbers.bytes(max));
    }
}
