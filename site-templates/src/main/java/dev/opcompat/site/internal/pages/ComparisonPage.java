package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.site.internal.content.ComparisonContent;
import dev.opcompat.site.internal.content.ComparisonHeadline;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Columns;
import dev.opcompat.site.internal.parts.OperatorSets;
import dev.opcompat.site.internal.parts.Page;
import dev.opcompat.site.internal.parts.Part;
import dev.opcompat.site.internal.parts.Prose;
import dev.opcompat.site.internal.parts.Subsection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What changed since the baseline: what a pull request would be told, then each changed program's operators. */
public final class ComparisonPage {
    private ComparisonPage() {}

    public static Page of(Comparison comparison, Links links) {
        List<Page.Section> sections = new ArrayList<>();
        PageNames ids = new PageNames();
        ComparisonContent.withoutOperators(comparison)
                .forEach((title, body) -> sections.add(
                        new Page.Section(ids.claim(title), title, List.of(Prose.of(linked(body, links))))));
        List<Part> programs = comparison.pairs().stream()
                .filter(pair -> pair.changed() && links.hasProgram(pair.after().name()))
                .map(pair -> program(pair, links))
                .toList();
        sections.add(new Page.Section("side-by-side", "Operators side by side", programs));
        long changed = comparison.pairs().stream().filter(ProgramDiff::changed).count();
        return new Page(
                Links.COMPARISON,
                Links.COMPARISON,
                Line.of("Changes since the baseline"),
                ComparisonHeadline.of(comparison),
                List.of(
                        new Page.Figure(Numbers.grouped(changed), "changed"),
                        new Page.Figure(Numbers.grouped(comparison.added().size()), "added"),
                        new Page.Figure(Numbers.grouped(comparison.removed().size()), "removed"),
                        new Page.Figure(Numbers.grouped(comparison.pairs().size() - changed), "unchanged")),
                sections);
    }

    /** The same list or table, in which the models' names lead to their pages. */
    private static Block linked(Block body, Links links) {
        if (body instanceof Block.Table table) {
            return new Block.Table(
                    table.columns(),
                    table.rows().stream()
                            .map(row -> Stream.concat(
                                            Stream.of(linked(row.get(0), links)),
                                            row.stream().skip(1))
                                    .toList())
                            .toList());
        }
        return body instanceof Block.Bullets list
                ? new Block.Bullets(
                        list.items().stream().map(item -> linked(item, links)).toList())
                : body;
    }

    /** A line names its model before anything else that could have the same name. */
    private static Line linked(Line line, Links links) {
        List<Line.Span> spans = new ArrayList<>(line.spans());
        for (int i = 0; i < spans.size(); i++) {
            String text = spans.get(i).text();
            if (spans.get(i).style() == Line.Style.CODE && links.hasProgram(text)) {
                spans.set(i, new Line.Span(Line.Style.LINK, text, links.program(text)));
                break;
            }
        }
        return new Line(spans);
    }

    private static Part program(ProgramDiff pair, Links links) {
        Map<Operator, Integer> before = pair.before().operators();
        Map<Operator, Integer> after = pair.after().operators();
        List<OperatorSets.Row> rows = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(operator -> new OperatorSets.Row(
                        after.containsKey(operator) ? links.operator(operator) : Line.ofCode(operator),
                        before.getOrDefault(operator, 0),
                        after.getOrDefault(operator, 0)))
                .sorted(Comparator.comparing(row -> row.before() == row.after()))
                .toList();
        Line files = Line.of("From ")
                .code(pair.before().file())
                .text(" to ")
                .code(pair.after().file())
                .text(".");
        List<Part> parts = before.equals(after)
                ? List.of(Prose.saying(files.text(" Both call the same operators equally often.")))
                : List.of(Prose.saying(files), new Columns(List.of(new OperatorSets(rows), Charts.growth(rows))));
        String name = pair.after().name();
        return new Subsection(links.changesAnchor(name), links.programLink(name), parts);
    }
}
