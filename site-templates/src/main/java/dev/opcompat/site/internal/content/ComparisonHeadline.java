package dev.opcompat.site.internal.content;

import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A comparison in one line: worse, better, changed or no change, and the main reasons. */
public final class ComparisonHeadline {
    private final Comparison comparison;

    private ComparisonHeadline(Comparison comparison) {
        this.comparison = comparison;
    }

    public static Line of(Comparison comparison) {
        ComparisonHeadline headline = new ComparisonHeadline(comparison);
        Line line = HeadlineRemarks.withGrowth(HeadlineRemarks.withPairing(headline.answer(), comparison), comparison);
        if (!comparison.problems().isEmpty()) {
            line = line.text(" " + Numbers.counted(comparison.problems().size(), "file") + " could not be read.");
        }
        return headline.backends().anyMatch(ComparisonHeadline::differsByProfile)
                ? line.text(" The baseline was judged by another profile; what that changed is listed apart.")
                : line;
    }

    private static boolean differsByProfile(BackendDiff diff) {
        return diff.verdictByProfile()
                || diff.findings().stream().anyMatch(FindingChange::byProfile)
                || (diff.profileChanged() && diff.splitChanged());
    }

    private Line answer() {
        List<VerdictChange> verdicts = VerdictChange.in(comparison);
        List<String> harms = new ArrayList<>();
        count(harms, findings(FindingChange::regression, Severity.BLOCKED), "new blocker");
        count(harms, findings(FindingChange::regression, Severity.UNCERTAIN), "new uncertain finding");
        count(harms, findings(FindingChange::regression, Severity.FALLBACK), "new fallback");
        count(harms, breakingChanges(), "breaking input or output change");
        Line worse = Line.EMPTY.status("Worse", Verdict.BLOCKED.id());
        Optional<Line> added = addedModels();
        if (verdicts.stream().anyMatch(VerdictChange::worse) || !harms.isEmpty()) {
            Line line = sentence(worse, verdicts, harms, true);
            return added.map(clause -> line.text(" Also, ").plus(clause)).orElse(line);
        } else if (added.isPresent()) {
            return worse.text(": ").plus(added.get());
        }
        List<String> gains = new ArrayList<>();
        Predicate<FindingChange> fixed = change -> change.kind() == FindingChange.Kind.FIXED;
        count(gains, findings(fixed, Severity.BLOCKED), "fixed blocker");
        count(gains, findings(fixed, Severity.UNCERTAIN), "fixed uncertain finding");
        count(gains, findings(fixed, Severity.FALLBACK), "fixed fallback");
        if (!verdicts.isEmpty() || !gains.isEmpty()) {
            return sentence(Line.EMPTY.status("Better", Verdict.RUNS.id()), verdicts, gains, false);
        }
        if (!comparison.problems().isEmpty()) {
            return Line.EMPTY.status("Incomplete", Verdict.UNCERTAIN.id()).text(": nothing else is worse.");
        }
        return comparison.changed() ? changed() : unchanged();
    }

    private Line changed() {
        List<String> parts = new ArrayList<>();
        long renamed = comparison.pairs().stream().filter(ProgramDiff::renamed).count();
        count(parts, comparison.pairs().stream().filter(ProgramDiff::changed).count() - renamed, "changed model");
        count(parts, renamed, "renamed model");
        count(parts, comparison.added().size(), "added model");
        count(parts, comparison.removed().size(), "removed model");
        long warnings = comparison.pairs().stream()
                .flatMap(pair -> pair.warnings().stream())
                .filter(FindingChange::regression)
                .count();
        count(parts, warnings, "new warning");
        boolean judged =
                comparison.pairs().stream().allMatch(pair -> !pair.backends().isEmpty());
        return Line.EMPTY
                .status("Changed", Severity.INFO.id())
                .text(": " + String.join(", ", parts)
                        + (judged
                                ? "; no verdict is worse."
                                : "; verdicts not compared, as no backend is on both sides."));
    }

    private Line unchanged() {
        Line line = Line.EMPTY.status("No change", Verdict.RUNS.id());
        return comparison.pairs().size() == 1
                ? line.text(" in ")
                        .code(comparison.pairs().get(0).after().name())
                        .text(".")
                : line.text(" in " + Numbers.counted(comparison.pairs().size(), "model") + ".");
    }

    /** It names the first verdict change, if that is one in the direction of the word. */
    private static Line sentence(Line word, List<VerdictChange> verdicts, List<String> counts, boolean worse) {
        List<String> rest = new ArrayList<>();
        if (verdicts.isEmpty() || verdicts.get(0).worse() != worse) {
            rest.addAll(counts);
            count(rest, verdicts.size(), "better verdict");
            return word.text(": " + String.join(", ", rest) + ".");
        }
        VerdictChange first = verdicts.get(0);
        count(rest, verdicts.size() - 1L, "more verdict change");
        rest.addAll(counts);
        return word.text(": ")
                .code(first.program())
                .text(verb(first.after()) + " now "
                        + VerdictLabel.of(first.after(), first.backend()).text() + " on ")
                .code(first.backend())
                .text(rest.isEmpty() ? "." : " (" + String.join(", ", rest) + ").");
    }

    private static String verb(Verdict verdict) {
        return verdict == Verdict.UNCERTAIN || verdict == Verdict.BLOCKED ? " is" : "";
    }

    /** The worst verdict on an added model, unless all of them run. A check fails for it, so a diff calls it worse. */
    private Optional<Line> addedModels() {
        record Standing(String program, Snapshot.OnBackend on) {}
        List<Standing> troubled = comparison.added().stream()
                .flatMap(added -> added.backends().stream()
                        .filter(on -> on.verdict() != Verdict.RUNS)
                        .max(Comparator.comparing(Snapshot.OnBackend::verdict))
                        .map(on -> new Standing(added.name(), on))
                        .stream())
                .sorted(Comparator.comparing(each -> each.on().verdict(), Comparator.reverseOrder()))
                .toList();
        return troubled.stream()
                .findFirst()
                .map(worst -> Line.of("the added model ")
                        .code(worst.program())
                        .text(verb(worst.on().verdict()) + " "
                                + worst.on().verdict().label() + " on ")
                        .code(worst.on().backend())
                        .text(
                                troubled.size() == 1
                                        ? "."
                                        : " (" + Numbers.counted(troubled.size() - 1L, "more added model")
                                                + " with findings)."));
    }

    private Stream<BackendDiff> backends() {
        return comparison.pairs().stream().flatMap(pair -> pair.backends().stream());
    }

    private long findings(Predicate<FindingChange> which, Severity severity) {
        return LocatedChange.in(comparison).stream()
                .map(LocatedChange::change)
                .filter(change -> !change.byProfile() && change.finding().severity() == severity)
                .filter(which)
                .count();
    }

    private long breakingChanges() {
        return comparison.pairs().stream()
                .flatMap(pair -> pair.signature().stream())
                .filter(SignatureChange::breaking)
                .count();
    }

    private static void count(List<String> phrases, long count, String noun) {
        if (count > 0) {
            phrases.add(Numbers.counted(count, noun));
        }
    }
}
