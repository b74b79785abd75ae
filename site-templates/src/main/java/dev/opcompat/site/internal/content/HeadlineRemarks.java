package dev.opcompat.site.internal.content;

import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Line;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;

/** What a reader of a check's or a diff's first line must not miss, though it decides nothing. Each adds a sentence. */
final class HeadlineRemarks {
    /** Less than this is a bias or a few more classes, and stays in the table of weights. */
    private static final double NOTABLE_GROWTH = 1.01;

    private HeadlineRemarks() {}

    /** The pairs whose two sides have different names. */
    static List<ProgramDiff> namedDifferently(Comparison comparison) {
        return comparison.pairs().stream()
                .filter(pair -> !pair.before().name().equals(pair.after().name()))
                .toList();
    }

    static Line withPairing(Line line, Comparison comparison) {
        List<ProgramDiff> pairs = namedDifferently(comparison);
        return pairs.isEmpty()
                ? line
                : line.text(" Compared ")
                        .code(pairs.get(0).after().name())
                        .text(" with the earlier ")
                        .code(pairs.get(0).before().name())
                        .text(end(pairs.size() - 1, "more such pair"));
    }

    static Line withGrowth(Line line, Comparison comparison) {
        List<ProgramDiff> grown = comparison.pairs().stream()
                .filter(pair -> growth(pair) >= NOTABLE_GROWTH)
                .sorted(Comparator.comparingDouble(HeadlineRemarks::growth).reversed())
                .toList();
        if (grown.isEmpty()) {
            return line;
        }
        ProgramDiff most = grown.get(0);
        long before = most.before().totalBytes();
        String amount = before == 0
                ? ""
                : growth(most) < 2
                        ? " " + rounded((growth(most) - 1) * 100) + "%,"
                        : " " + rounded(growth(most)) + "-fold,";
        return line.text(" The weights of ")
                .code(most.after().name())
                .text(" grew" + amount + " from " + Numbers.bytes(before) + " to "
                        + Numbers.bytes(most.after().totalBytes()) + end(grown.size() - 1, "more model", " grew"));
    }

    static Line withRemoved(Line line, Comparison comparison) {
        List<Snapshot> removed = comparison.removed();
        return removed.isEmpty()
                ? line
                : line.text(" In the baseline, but not checked: ")
                        .code(removed.get(0).name())
                        .text(end(removed.size() - 1, "more model"));
    }

    /** For a check that passes because the baseline was no better. */
    static Line withStandingVerdict(Line line, Comparison comparison) {
        record Standing(String program, BackendDiff diff) {}
        List<Standing> standing = comparison.pairs().stream()
                .flatMap(pair -> pair.backends().stream()
                        .filter(diff -> diff.after().verdict().compareTo(Verdict.UNCERTAIN) >= 0)
                        .map(diff -> new Standing(pair.after().name(), diff)))
                .sorted(Comparator.comparing(each -> each.diff().after().verdict(), Comparator.reverseOrder()))
                .toList();
        if (standing.isEmpty()) {
            return line;
        }
        BackendDiff worst = standing.get(0).diff();
        Verdict verdict = worst.after().verdict();
        return line.text(" ")
                .code(standing.get(0).program())
                .text(worst.before().verdict() == verdict ? " is still " : " is now ")
                .status(verdict.label(), verdict.id())
                .text(" on ")
                .code(worst.after().backend())
                .text(end(standing.size() - 1, "more such verdict"));
    }

    private static double growth(ProgramDiff pair) {
        return (double) pair.after().totalBytes() / Math.max(1, pair.before().totalBytes());
    }

    private static String rounded(double number) {
        return BigDecimal.valueOf(number)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String end(int others, String noun) {
        return end(others, noun, "");
    }

    private static String end(int others, String noun, String verb) {
        return others == 0 ? "." : " (and " + Numbers.counted(others, noun) + verb + ").";
    }
}
