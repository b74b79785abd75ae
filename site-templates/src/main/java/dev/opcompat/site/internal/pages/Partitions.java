package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Partition;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Segment;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.PartitionContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Part;
import dev.opcompat.site.internal.parts.Prose;
import dev.opcompat.site.internal.parts.Strip;
import dev.opcompat.site.internal.parts.Subsection;
import java.util.ArrayList;
import java.util.List;

/** A program's partitions, each drawn as engines and fallback segments in the order that they run. */
final class Partitions {
    /** More pieces than this are thinner than a pixel, so the rest are drawn as two totals. */
    private static final int MOST_PIECES = 400;

    private static final String IN_ENGINES = "in engines";
    private static final String OUTSIDE = "outside engines";

    private Partitions() {}

    static List<Part> of(ProgramReport program, Links links) {
        List<Part> parts = new ArrayList<>();
        for (Assessment on : program.backends()) {
            Partition partition = on.partition();
            if (partition != null && partition.totalOperators() > 0) {
                parts.add(new Subsection(
                        "partition-" + links.verdictAnchor(on.backend()),
                        Line.of(on.backend()),
                        List.of(strip(partition), details(partition))));
            }
        }
        return parts;
    }

    private static Strip strip(Partition partition) {
        boolean inOrder = partition.segments().size() <= MOST_PIECES;
        int inEngines = partition.operatorsInEngines();
        List<Strip.Piece> pieces = inOrder
                ? partition.segments().stream()
                        .map(segment ->
                                piece(segment instanceof Segment.Engine, segment.name(), segment.operatorCount()))
                        .toList()
                : List.of(
                        piece(true, IN_ENGINES, inEngines),
                        piece(false, OUTSIDE, partition.totalOperators() - inEngines));
        return new Strip(Line.of(PartitionContent.headline(partition)), "Calls", pieces);
    }

    private static Strip.Piece piece(boolean engine, String name, int calls) {
        String description = name + ": " + Numbers.counted(calls, "call");
        return engine
                ? new Strip.Piece(IN_ENGINES, "engine", description, calls)
                : new Strip.Piece(OUTSIDE, "fallback", description, calls);
    }

    private static Prose details(Partition partition) {
        List<Block> summary = PartitionContent.summary(partition);
        List<Block> blocks = new ArrayList<>(summary.subList(1, summary.size()));
        blocks.add(new Block.Folded(
                "What to fix first, each segment, and other block sizes", PartitionContent.details(partition, 4)));
        return new Prose(blocks);
    }
}
