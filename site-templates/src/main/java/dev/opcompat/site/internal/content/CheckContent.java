package dev.opcompat.site.internal.content;

import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.CheckResult.Status;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.TextWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A gate's decision: what fails, where, and how to accept it. */
public final class CheckContent {
    private final CheckResult result;
    private final List<Item> failures;

    private CheckContent(CheckResult result) {
        this.result = result;
        this.failures = result.items(Status.FAILED);
    }

    /** For a terminal or a build log. Files that could not be read are the caller's to print. */
    public static String text(CheckResult result) {
        return new CheckContent(result).text();
    }

    /** Markdown that is ready to post on a pull request. */
    public static String comment(CheckResult result) {
        CheckContent content = new CheckContent(result);
        return Comment.write("check", content.headline(), content.commentSections());
    }

    private String text() {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(headline())));
        blocks.addAll(Section.unfolded(List.of(
                items("What fails", false, Status.FAILED),
                belowThreshold(),
                items("New with the profile, not with the model", true, Status.BY_PROFILE),
                notes())));
        String text = TextWriter.write(blocks).stripLeading();
        if (failures.isEmpty()) {
            return text;
        }
        StringBuilder entries = new StringBuilder("accepted:\n");
        for (Item item : failures) {
            entries.append("  - finding: ").append(Yaml.scalar(item.id())).append('\n');
            entries.append("    model: ").append(Yaml.scalar(item.program())).append('\n');
            if (!item.backend().isEmpty()) {
                entries.append("    backend: ")
                        .append(Yaml.scalar(withoutVersion(item.backend())))
                        .append('\n');
            }
            entries.append("    reason: TODO\n");
        }
        Line advice = renewal().text("To accept what fails, give each entry a reason and put it in ");
        return text + "\n" + acceptedFile(advice).text(":").plain() + "\n\n" + entries;
    }

    private List<Section> commentSections() {
        List<Section> sections = new ArrayList<>(List.of(ProblemContent.section(result.problems())));
        Comparison comparison = result.comparison();
        ComparisonContent diff = comparison == null ? null : new ComparisonContent(comparison, Mentions.PLAIN);
        if (diff != null) {
            sections.add(diff.operators().folded());
            sections.add(diff.verdicts());
        }
        sections.add(items("What fails", false, Status.FAILED));
        sections.add(
                Section.list("If this is intended", false, failures.isEmpty() ? List.of() : List.of(howToAccept())));
        sections.add(notes());
        sections.add(belowThreshold());
        sections.add(items("Accepted", true, Status.ACCEPTED));
        if (diff != null) {
            sections.addAll(diff.gains());
            sections.add(diff.models());
            sections.addAll(diff.details());
        }
        return sections;
    }

    private Line headline() {
        Line line = decision();
        Comparison comparison = result.comparison();
        if (comparison == null) {
            return line;
        }
        if (result.passed()) {
            line = HeadlineRemarks.withRemoved(HeadlineRemarks.withStandingVerdict(line, comparison), comparison);
        }
        return HeadlineRemarks.withGrowth(HeadlineRemarks.withPairing(line, comparison), comparison);
    }

    private Line decision() {
        List<String> counts = new ArrayList<>();
        count(counts, failures.size() - 1, "more failing");
        count(counts, result.items(Status.BELOW_THRESHOLD).size(), "below the threshold");
        count(counts, result.items(Status.BY_PROFILE).size(), "new with the profile");
        count(counts, result.items(Status.ACCEPTED).size(), "accepted");
        count(counts, result.items(Status.IN_BASELINE).size(), "in the baseline");
        String rest = counts.isEmpty() ? "." : " (" + String.join(", ", counts) + ").";
        Line failed = Line.EMPTY.status("Check failed", Verdict.BLOCKED.id()).text(": ");
        if (!failures.isEmpty()) {
            return firstFailure(failed).text(rest);
        }
        if (!result.problems().isEmpty()) {
            return failed.text(Numbers.counted(result.problems().size(), "file") + " could not be read.");
        }
        Line passed = Line.EMPTY.status("Check passed", Verdict.RUNS.id()).text(": ");
        Comparison comparison = result.comparison();
        passed = comparison == null || comparison.changed() ? passed : passed.text("no change in ");
        passed = result.programs().size() == 1
                ? passed.code(result.programs().get(0))
                : passed.text(Numbers.counted(result.programs().size(), "model"));
        List<Line> backends =
                result.backends().stream().map(CheckContent::passedOn).toList();
        return (backends.isEmpty() ? passed : passed.text(" on ").plus(Line.join(backends, ", "))).text(rest);
    }

    private static Line passedOn(String backend) {
        VerdictLabel label = VerdictLabel.of(Verdict.RUNS, backend);
        return Line.ofCode(backend).text(label.isQualified() ? ", which only " + label.text() : "");
    }

    private Line firstFailure(Line start) {
        Item first = failures.get(0);
        Line line = start.code(first.program()).text(predicate(first));
        line = first.backend().isEmpty() ? line : line.text(" on ").code(first.backend());
        return line.text(", by ").code(first.id());
    }

    /** What the item says of its model. */
    private static String predicate(Item item) {
        return switch (item.id().split(":", 2)[0]) {
            case "budget" -> " is over budget";
            case "input-changed", "output-changed", "input-renamed" -> " breaks its callers";
            case "output-renamed" -> " may break its callers";
            case "model-renamed" -> " was renamed";
            case "model-removed" -> " is missing";
            case "model-unpaired" -> " has no baseline";
            default ->
                switch (item.severity()) {
                    case BLOCKED, UNCERTAIN -> " is " + item.severity().id();
                    case FALLBACK -> " falls back";
                    case WARNING, INFO -> " has a finding";
                };
        };
    }

    private static void count(List<String> phrases, int count, String what) {
        if (count > 0) {
            phrases.add(Numbers.grouped(count) + " " + what);
        }
    }

    private Section belowThreshold() {
        return items("Below the threshold: less severe than " + result.failOn().id(), true, Status.BELOW_THRESHOLD);
    }

    private Section notes() {
        return Section.list(
                "Notes", false, result.notes().stream().map(Line::of).toList());
    }

    private Section items(String title, boolean detail, Status status) {
        return Section.list(
                title,
                detail,
                result.items(status).stream().map(CheckContent::item).toList());
    }

    private static Line item(Item item) {
        Line line = VerdictContent.severity(item.severity())
                .text(" ")
                .code(item.id())
                .text(" in ")
                .code(item.program());
        line = item.backend().isEmpty() ? line : line.text(" on ").code(item.backend());
        if (item.acceptedBecause() != null) {
            return line.text(": " + item.acceptedBecause().replace('\n', ' '));
        }
        line = Places.append(line.text(": " + item.message()), item.occurrences());
        StringJoiner advice = new StringJoiner(" ", " ", "").setEmptyValue("");
        item.advice().forEach(advice::add);
        return item.status() == Status.FAILED ? line.text(advice.toString()) : line;
    }

    private Line howToAccept() {
        Item first = failures.get(0);
        return acceptedFile(renewal().text("To accept a finding, list its id with a reason in "))
                .text(", like this: ")
                .code("- {finding: " + Yaml.flowScalar(first.id()) + ", reason: TODO}");
    }

    private Line renewal() {
        boolean helps = result.comparison() != null && failures.stream().anyMatch(CheckContent::passesOnceRenewed);
        return helps ? Line.of("To make this version the baseline, renew its snapshot. ") : Line.EMPTY;
    }

    /** Bans and the budgets in absolute numbers hold whatever the baseline says, and renewing deletes no snapshot. */
    private static boolean passesOnceRenewed(Item item) {
        String id = item.id();
        boolean banned = id.startsWith("forbidden:") && item.backend().isEmpty();
        return id.equals("budget:growth") || !(banned || id.startsWith("budget:") || id.startsWith("model-removed:"));
    }

    /** The command, the Maven goal and the Python function all have an option of this name. */
    private Line acceptedFile(Line start) {
        String file = result.acceptedFile();
        return file != null
                ? start.code(file)
                : start.text("a YAML file that you name in the check's ")
                        .code("accepted")
                        .text(" option");
    }

    /** An entry should outlive an update of the profile. */
    private static String withoutVersion(String backend) {
        return backend.replaceFirst("@.*", "");
    }
}
