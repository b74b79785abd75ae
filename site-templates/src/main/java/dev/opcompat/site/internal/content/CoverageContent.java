package dev.opcompat.site.internal.content;

import dev.opcompat.internal.coverage.Coverages;
import dev.opcompat.internal.explain.Availability;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Coverage.Entry;
import dev.opcompat.report.Coverage.Status;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One backend against an operator set, or several side by side. */
public final class CoverageContent {
    /** 100% in hundredths of a percent. */
    private static final int WHOLE = 10_000;

    private CoverageContent() {}

    /** A whole document. All the coverages are of one operator set. */
    public static List<Block> of(List<Coverage> coverages) {
        List<Block> blocks = new ArrayList<>();
        if (coverages.isEmpty()) {
            return blocks;
        }
        Coverage first = coverages.get(0);
        String count = Numbers.counted(first.operators().size(), "operator");
        blocks.add(new Block.Heading(1, "Coverage of " + title(first.opset()) + " (" + count + ")"));
        blocks.add(shares(coverages));
        blocks.addAll(VerdictContent.scopes(coverages.stream().map(Coverage::backend)));
        blocks.addAll(coverages.size() == 1 ? details(first, 2) : differences(coverages, 2));
        return blocks;
    }

    /** The operator set's name for people. */
    public static String title(String opset) {
        return switch (opset) {
            case "aten" -> "Core ATen";
            case "python" -> "Python operators";
            default -> opset;
        };
    }

    public static long count(Coverage coverage, Availability wanted) {
        return coverage.operators().stream()
                .filter(entry -> availability(entry) == wanted)
                .count();
    }

    private static Availability availability(Entry entry) {
        return Availability.of(entry.support(), entry.limits());
    }

    /** A row of the four shares for each backend. */
    public static Block shares(List<Coverage> coverages) {
        List<Column> columns = new ArrayList<>(List.of(Column.text("Backend")));
        Stream.of("Converted", "Legacy converted", "Lowered", "Fallback")
                .map(Column::number)
                .forEach(columns::add);
        List<List<Line>> rows = new ArrayList<>();
        for (Coverage coverage : coverages) {
            List<Line> row = new ArrayList<>(List.of(Line.of(coverage.backend())));
            int[] counts = Stream.of(Status.values()).mapToInt(coverage::count).toArray();
            int[] shares = apportion(counts);
            for (int index = 0; index < counts.length; index++) {
                row.add(Line.of(counts[index] + " (" + PartitionContent.percent(shares[index], WHOLE) + ")"));
            }
            rows.add(row);
        }
        return new Block.Table(columns, rows);
    }

    /** Rounds so that the printed shares add up to 100% too: the largest remainders round up. */
    static int[] apportion(int[] counts) {
        long total = Math.max(1, Arrays.stream(counts).sum());
        int[] shares = Arrays.stream(counts)
                .map(count -> (int) (count * (long) WHOLE / total))
                .toArray();
        Stream.iterate(0, index -> index < counts.length, index -> index + 1)
                .filter(index -> counts[index] > 0)
                .sorted(Comparator.comparingLong(index -> -(counts[index] * (long) WHOLE % total)))
                .limit(WHOLE - Arrays.stream(shares).sum())
                .forEach(index -> shares[index]++);
        return shares;
    }

    /** What the statuses hide, then every operator. */
    public static List<Block> details(Coverage coverage, int level) {
        List<Block> blocks = new ArrayList<>();
        blocks.addAll(caveats(
                coverage,
                new Block.Heading(level, "Converted only under conditions"),
                entry -> entry.hasCaveat() && entry.status() != Status.LOWERED));
        blocks.addAll(caveats(
                coverage,
                new Block.Heading(level, "Lowered, but some or all calls end in an unsupported operator"),
                entry -> entry.hasCaveat() && entry.status() == Status.LOWERED));
        List<Entry> taken = coverage.operators().stream()
                .filter(entry -> entry.status() == Status.FALLBACK && isTaken(entry))
                .toList();
        if (!taken.isEmpty()) {
            blocks.add(new Block.Heading(level, "Listed as fallback, but some or all calls are rewritten or removed"));
            blocks.add(new Block.Paragraph(
                    Line.EMPTY.codes(taken.stream().map(Entry::operator).toList(), ", ")));
        }
        blocks.add(new Block.Heading(level, "Operators"));
        blocks.add(new Block.Table(
                Stream.of("Operator", "Status", "Support", "Schema")
                        .map(Column::text)
                        .toList(),
                coverage.operators().stream()
                        .map(entry -> List.of(
                                Line.ofCode(entry.operator()),
                                Line.of(entry.status().name()),
                                OperatorContent.status(availability(entry)),
                                entry.schema().isEmpty() ? Line.EMPTY : Line.ofCode(entry.schema())))
                        .toList()));
        return blocks;
    }

    private static boolean isTaken(Entry entry) {
        return entry.support() == Support.SUPPORTED || entry.support() == Support.CONDITIONAL;
    }

    private static List<Block> caveats(Coverage coverage, Block heading, Predicate<Entry> wanted) {
        List<Line> items = coverage.operators().stream()
                .filter(wanted)
                .map(CoverageContent::caveat)
                .toList();
        return items.isEmpty() ? List.of() : List.of(heading, new Block.Bullets(items));
    }

    private static Line caveat(Entry entry) {
        return Line.ofCode(entry.operator())
                .text(": ")
                .plus(Line.join(
                        entry.limits().stream()
                                .map(limit -> Line.of(limit.summary()))
                                .toList(),
                        " "));
    }

    /** The operators on which backends differ, with a column for each backend. */
    public static List<Block> differences(List<Coverage> coverages, int level) {
        List<List<Line>> rows = new ArrayList<>();
        for (List<Entry> entries : Coverages.differences(coverages)) {
            List<Line> row = new ArrayList<>(List.of(Line.ofCode(entries.get(0).operator())));
            entries.forEach(entry -> row.add(status(entry)));
            rows.add(row);
        }
        if (rows.isEmpty()) {
            return List.of(new Block.Paragraph(Line.of("They agree on every operator.")));
        }
        List<Column> columns = new ArrayList<>(List.of(Column.text("Operator")));
        coverages.forEach(coverage -> columns.add(Column.text(coverage.backend())));
        String title = "They differ on " + Numbers.counted(rows.size(), "operator");
        return List.of(new Block.Heading(level, title), new Block.Table(columns, rows));
    }

    private static Line status(Entry entry) {
        Support expected = entry.status() == Status.FALLBACK ? Support.UNSUPPORTED : Support.SUPPORTED;
        return Line.of(entry.status()
                + (entry.support() == expected ? "" : " (" + availability(entry).label() + ")"));
    }
}
