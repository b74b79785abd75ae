package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.report.BackendDiff;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingChange;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.SignatureChange;
import dev.opcompat.report.Snapshot;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed since a baseline, the most important first. */
public final class ComparisonContent {
    private final Comparison comparison;
    private final boolean oneModel;

    ComparisonContent(Comparison comparison) {
        this.comparison = comparison;
        this.oneModel = comparison.pairs().size() == 1 && comparison.added().isEmpty();
    }

    /** Each section's body by its title, for a page that has the answer and the operators in its own way. */
    public static Map<String, Block> withoutOperators(Comparison comparison) {
        ComparisonContent content = new ComparisonContent(comparison);
        String operators = content.operators().title();
        Map<String, Block> bodies = new LinkedHashMap<>();
        content.sections().stream()
                .filter(section -> !section.rows().isEmpty() && !section.title().equals(operators))
                .forEach(section ->
                        bodies.put(section.title(), section.body(section.rows().size())));
        return bodies;
    }

    /** The answer, then every section. */
    public static List<Block> untitled(Comparison comparison) {
        List<Block> blocks = new ArrayList<>(List.of(new Block.Paragraph(ComparisonHeadline.of(comparison))));
        blocks.addAll(Section.unfolded(new ComparisonContent(comparison).sections()));
        return blocks;
    }

    /** Markdown that is ready to post on a pull request. */
    public static String comment(Comparison comparison) {
        return Comment.write("diff", ComparisonHeadline.of(comparison), new ComparisonContent(comparison).sections());
    }

    private List<Section> sections() {
        List<Section> sections = new ArrayList<>(List.of(
                ProblemContent.section(comparison.problems()),
                verdicts(),
                findings("New findings", FindingChange::regression),
                findings("Fixed findings", change -> !change.regression()),
                signature("Changes that break callers", true),
                Section.list(
                        "Notes",
                        false,
                        comparison.notes().stream().map(Line::of).toList())));
        sections.addAll(details());
        return sections;
    }

    /** What follows verdicts, findings and breaking changes. */
    List<Section> details() {
        return List.of(
                models(),
                namedDifferently(),
                signature("Other changes to inputs and outputs", false).folded(),
                operators(),
                weights(),
                engines(),
                byProfile());
    }

    Section verdicts() {
        record Change(String program, BackendDiff diff) {}
        List<List<Line>> rows = comparison.pairs().stream()
                .flatMap(pair -> pair.backends().stream()
                        .filter(BackendDiff::verdictByModel)
                        .map(diff -> new Change(pair.after().name(), diff)))
                .sorted(Comparator.comparing(each -> each.diff().after().verdict(), Comparator.reverseOrder()))
                .map(each -> List.of(
                        Line.ofCode(each.program()),
                        Line.ofCode(each.diff().after().backend()),
                        Line.of(each.diff().before().verdict().label()),
                        VerdictContent.verdict(each.diff().after().verdict())))
                .toList();
        return table("Verdict changes", false, texts("Backend", "Before", "After"), rows);
    }

    Section findings(String title, Predicate<FindingChange> which) {
        return Section.list(
                title,
                false,
                LocatedChange.in(comparison).stream()
                        .filter(each -> !each.change().byProfile() && which.test(each.change()))
                        .map(this::finding)
                        .toList());
    }

    private Line finding(LocatedChange located) {
        FindingChange change = located.change();
        Snapshot.Entry finding = change.finding();
        Line line = (change.kind() == FindingChange.Kind.FIXED
                        ? Line.of("was " + finding.severity().id())
                        : VerdictContent.severity(finding.severity()))
                .text(" ")
                .code(finding.id());
        line = oneModel ? line : line.text(" in ").code(located.program());
        line = located.backend().isEmpty() ? line : line.text(" on ").code(located.backend());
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
                            Line.ofCode(pair.after().name()),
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

    private Section models() {
        List<Line> items = new ArrayList<>();
        for (Snapshot added : comparison.added()) {
            Line line = Line.of("Added ").code(added.name());
            for (Snapshot.OnBackend backend : added.backends()) {
                line = line.text(", " + backend.verdict().label() + " on ").code(backend.backend());
            }
            items.add(line);
        }
        comparison.removed().forEach(removed -> items.add(Line.of("Removed ").code(removed.name())));
        return Section.list("Added and removed models", false, items);
    }

    /** The first line names one such pair. */
    private Section namedDifferently() {
        List<Line> items = HeadlineRemarks.namedDifferently(comparison).stream()
                .map(pair -> Line.ofCode(pair.after().name())
                        .text(" with the earlier ")
                        .code(pair.before().name()))
                .toList();
        return Section.list("Compared under different names", false, items.size() > 1 ? items : List.of());
    }

    private Section operators() {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            pair.onlyInAfter().forEach(operator -> rows.add(operator("added", operator, pair)));
            pair.onlyInBefore().forEach(operator -> rows.add(operator("removed", operator, pair)));
            for (ProgramDiff.CountChange change : pair.changedCounts()) {
                rows.add(operator(change.after() > change.before() ? "more" : "fewer", change.operator(), pair));
            }
        }
        return table("Operators", true, columns(texts("Change", "Operator"), "Before", "After"), rows);
    }

    private static List<Line> operator(String change, Operator operator, ProgramDiff pair) {
        return List.of(
                Line.ofCode(pair.after().name()),
                Line.of(change),
                Line.ofCode(operator),
                Numbers.line(pair.before().operators().getOrDefault(operator, 0)),
                Numbers.line(pair.after().operators().getOrDefault(operator, 0)));
    }

    private Section weights() {
        List<List<Line>> rows = new ArrayList<>();
        for (ProgramDiff pair : comparison.pairs()) {
            for (ProgramDiff.WeightChange change : pair.weights()) {
                rows.add(List.of(
                        Line.ofCode(pair.after().name()),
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
                            Line.ofCode(pair.after().name()),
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
                Line start = Line.ofCode(pair.after().name())
                        .text(", from ")
                        .code(profile(diff.before()))
                        .text(" to ")
                        .code(profile(diff.after()));
                if (diff.verdictByProfile()) {
                    items.add(start.text(": " + diff.before().verdict().label() + " before, "
                            + diff.after().verdict().label() + " now."));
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
