package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed since a baseline: the operator sets, then verdicts and findings, then new models, then the rest. */
public final class ComparisonContent {
    /** A comment folds a longer table of operators, which would push the verdicts out of sight. */
    private static final int MOST_OPEN_OPERATORS = 10;

    private final Comparison comparison;
    private final Mentions mentions;
    private final boolean oneModel;

    ComparisonContent(Comparison comparison, Mentions mentions) {
        this.comparison = comparison;
        this.mentions = mentions;
        this.oneModel = comparison.pairs().size() == 1 && comparison.added().isEmpty();
    }

    /** Each section's body by its title, for a page that has the answer and the operators in its own way. */
    public static Map<String, Block> withoutOperators(Comparison comparison, Mentions mentions) {
        ComparisonContent content = new ComparisonContent(comparison, mentions);
        List<Section> operators = List.of(content.operators(), content.counts());
        Map<String, Block> bodies = new LinkedHashMap<>();
        content.sections().stream()
                .filter(section -> !section.rows().isEmpty() && !operators.contains(section))
                .forEach(section ->
                        bodies.put(section.title(), section.body(section.rows().size())));
        return bodies;
    }

    /** The answer, then every section. */
    public static List<Block> untitled(Comparison comparison) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(ComparisonHeadline.of(comparison))));
        blocks.addAll(Section.unfolded(new ComparisonContent(comparison, Mentions.PLAIN).sections()));
        return blocks;
    }

    /** Markdown that is ready to post on a pull request. */
    public static String comment(Comparison comparison) {
        return Comment.write(
                "diff",
                ComparisonHeadline.of(comparison),
                new ComparisonContent(comparison, Mentions.PLAIN).sections());
    }

    private List<Section> sections() {
        List<Section> sections = new ArrayList<>(List.of(
                ProblemContent.section(comparison.problems()),
                operators(),
                verdicts(),
                findings("New findings", FindingChange::regression)));
        sections.addAll(gains());
        sections.add(signature("Changes that break callers", true));
        sections.add(Section.list(
                "Notes", false, comparison.notes().stream().map(Line::of).toList()));
        sections.add(models());
        sections.add(ofNewModels());
        sections.addAll(details());
        return sections;
    }

    /** A finding that still has a call is not fixed. */
    List<Section> gains() {
        return List.of(
                findings("Fixed findings", change -> change.kind() == FindingChange.Kind.FIXED),
                findings("Partly fixed findings", change -> change.kind() == FindingChange.Kind.BETTER));
    }

    /** What follows verdicts, findings, breaking changes and new models. */
    List<Section> details() {
        return List.of(
                namedDifferently(),
                signature("Other changes to inputs and outputs", false).folded(),
                counts(),
                weights(),
                engines(),
                byProfile());
    }

    Section verdicts() {
        List<List<Line>> rows = VerdictChange.in(comparison).stream()
                .map(each -> List.of(
                        mentions.model(each.program()),
                        mentions.backend(each.program(), each.backend()),
                        Line.of(VerdictLabel.of(each.before(), each.backend()).text()),
                        VerdictLabel.of(each.after(), each.backend()).line()))
                .toList();
        return table("Verdict changes", false, texts("Backend", "Before", "After"), rows);
    }

    private Section findings(String title, Predicate<FindingChange> which) {
        return Section.list(
                title,
                false,
                LocatedChange.in(comparison).stream()
                        .filter(each -> !each.change().byProfile() && which.test(each.change()))
                        .map(this::finding)
                        .toList());
    }

    /** Folded, unless one of them blocks. */
    private Section ofNewModels() {
        List<LocatedChange> findings = LocatedChange.ofNewModels(comparison);
        boolean blocks =
                findings.stream().anyMatch(each -> each.change().finding().severity() == Severity.BLOCKED);
        return Section.list(
                "Findings in added models",
                !blocks,
                findings.stream().map(this::finding).toList());
    }

    private Line finding(LocatedChange located) {
        FindingChange change = located.change();
        Snapshot.Entry finding = change.finding();
        String model = located.program();
        List<String> backends = located.backends();
        Line line = change.kind() == FindingChange.Kind.FIXED
                ? Line.of("was " + finding.severity().id() + " ").code(finding.id())
                : VerdictContent.severity(finding.severity())
                        .text(" ")
                        .plus(mentions.finding(model, backends.isEmpty() ? "" : backends.get(0), finding));
        line = oneModel ? line : line.text(" in ").plus(mentions.model(model));
        line = line.text(backends.isEmpty() ? "" : " on ")
                .plus(Line.join(
                        backends.stream()
                                .map(each -> mentions.backend(model, each))
                                .toList(),
                        ", "));
        boolean onBothSides = change.callsBefore() > 0 && change.callsAfter() > 0;
        line = line.text(" (" + Numbers.counted(finding.calls(), "call")
                + (onBothSides ? ", was " + Numbers.grouped(change.callsBefore()) : "") + ").");
        Finding detail = finding.detail();
        if (detail == null) {
            return line;
        }
        return Places.append(change.regression() ? line.text(" " + detail.reason()) : line, detail.occurrences());
    }

    private Section signature(String title, boolean breaking) {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            for (SignatureChange change : pair.signature()) {
                if (change.breaking() == breaking) {
                    rows.add(List.of(
                            mentions.model(pair.after().name()),
                            Line.of(change.side().id() + " ").code(change.path()),
                            summary(change.before()),
                            summary(change.after()),
                            Line.of(String.join("; ", change.details()))));
                }
            }
        }
        return table(title, false, texts("Value", "Before", "After", "Change"), rows);
    }

    private static Line summary(Snapshot.@Nullable Value value) {
        return value == null ? Line.EMPTY : Line.ofCode(value.summary());
    }

    Section models() {
        List<Line> items = new ArrayList<>();
        for (Snapshot added : comparison.added()) {
            Line verdicts = BackendSummary.ofModel(added, backend -> mentions.backend(added.name(), backend));
            items.add(Line.of("Added ")
                    .plus(mentions.model(added.name()))
                    .text(added.backends().isEmpty() ? "" : ": ")
                    .plus(verdicts));
        }
        comparison.removed().forEach(removed -> items.add(Line.of("Removed ").code(removed.name())));
        return Section.list("Added and removed models", false, items);
    }

    /** The first line names one such pair. */
    private Section namedDifferently() {
        List<Line> items = HeadlineRemarks.namedDifferently(comparison).stream()
                .map(pair -> mentions.model(pair.after().name())
                        .text(" with the earlier ")
                        .code(pair.before().name()))
                .toList();
        return Section.list("Compared under different names", false, items.size() > 1 ? items : List.of());
    }

    /** Those that only one side calls, with what the backends make of that side's calls. */
    Section operators() {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            pair.onlyInAfter().forEach(operator -> rows.add(operator("added", operator, pair, pair.after())));
        }
        for (ProgramDiff pair : comparison.pairs()) {
            pair.onlyInBefore().forEach(operator -> rows.add(operator("removed", operator, pair, pair.before())));
        }
        List<Column> columns = List.of(
                Column.text("Change"),
                Column.text("Operator"),
                Column.number("Calls"),
                Column.text("What becomes of these calls"));
        return table("Operators that came or went", rows.size() > MOST_OPEN_OPERATORS, columns, rows);
    }

    private List<Line> operator(String change, Operator operator, ProgramDiff pair, Snapshot side) {
        return List.of(
                mentions.model(pair.after().name()),
                Line.of(change),
                Line.ofCode(operator),
                Numbers.line(side.operators().getOrDefault(operator, 0)),
                BackendSummary.ofOperator(side, operator, Line::ofCode));
    }

    private Section counts() {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            for (ProgramDiff.CountChange change : pair.changedCounts()) {
                rows.add(List.of(
                        mentions.model(pair.after().name()),
                        Subjects.of(change.operator()),
                        Numbers.line(change.before()),
                        Numbers.line(change.after())));
            }
        }
        return table("Operators called more or less often", true, columns(texts("Operator"), "Before", "After"), rows);
    }

    private Section weights() {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            for (ProgramDiff.WeightChange change : pair.weights()) {
                rows.add(List.of(
                        mentions.model(pair.after().name()),
                        Line.of(change.group()),
                        Line.ofCode(change.dtype()),
                        Numbers.line(change.elementsBefore()),
                        Numbers.line(change.elementsAfter()),
                        Line.of(Numbers.bytes(change.bytesBefore())),
                        Line.of(Numbers.bytes(change.bytesAfter()))));
            }
        }
        List<Column> columns = columns(texts("Tensors", "Dtype"), "Before", "After", "Size before", "Size after");
        return table("Weights", true, columns, rows);
    }

    private Section engines() {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            for (BackendDiff diff : pair.backends()) {
                if (diff.splitChanged() && !diff.profileChanged()) {
                    rows.add(List.of(
                            mentions.model(pair.after().name()),
                            Line.ofCode(diff.after().backend()),
                            Line.of(split(diff.before())),
                            Line.of(split(diff.after()))));
                }
            }
        }
        return table("Engines", true, texts("Backend", "Before", "After"), rows);
    }

    private static String split(Snapshot.OnBackend backend) {
        Snapshot.Split split = backend.split();
        return split == null
                ? ""
                : Numbers.counted(split.engines(), "engine") + ", " + Numbers.grouped(split.supportedCalls()) + " of "
                        + Numbers.counted(split.totalCalls(), "call") + " supported";
    }

    private Section byProfile() {
        List<Line> items = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            for (BackendDiff diff : pair.backends()) {
                Line start = mentions.model(pair.after().name())
                        .text(", from ")
                        .code(profile(diff.before()))
                        .text(" to ")
                        .code(profile(diff.after()));
                if (diff.verdictByProfile()) {
                    items.add(start.text(": "
                            + VerdictLabel.of(
                                            diff.before().verdict(),
                                            diff.before().backend())
                                    .text() + " before, "
                            + VerdictLabel.of(
                                            diff.after().verdict(), diff.after().backend())
                                    .text() + " now."));
                }
                if (diff.profileChanged() && diff.splitChanged()) {
                    items.add(start.text(": " + split(diff.before()) + " before; " + split(diff.after()) + " now."));
                }
            }
        }
        LocatedChange.in(comparison).stream()
                .filter(each -> each.change().byProfile())
                .forEach(each -> items.add(finding(each)));
        return Section.list("Changed with the profile; a new snapshot clears these", true, items);
    }

    private static String profile(Snapshot.OnBackend backend) {
        return backend.backend() + " " + backend.revision();
    }

    /** Each row starts with its model's name, which is left out if there is only one. */
    private Section table(String title, boolean detail, List<Column> columns, List<List<Line>> rows) {
        List<Column> all =
                Stream.concat(Stream.of(Column.text("Model")), columns.stream()).toList();
        Section section = new Section(title, detail, all, rows);
        return oneModel ? section.withoutFirstColumn() : section;
    }

    private static List<Column> texts(String... titles) {
        return Stream.of(titles).map(Column::text).toList();
    }

    private static List<Column> columns(List<Column> texts, String... numbers) {
        return Stream.concat(texts.stream(), Stream.of(numbers).map(Column::number))
                .toList();
    }
}
