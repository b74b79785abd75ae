package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.site.internal.charts.BarChart;
import dev.opcompat.site.internal.content.ComparisonContent;
import dev.opcompat.site.internal.content.ComparisonHeadline;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What changed since the baseline: what a pull request would be told, then each changed model's operators. */
public record ComparisonPage(Opening opening, List<Topic> topics, List<Model> models) implements Page {
    /** One kind of change, such as the new findings. */
    public record Topic(String id, String title, List<Block> body) {}

    /** A changed model. If both versions call the same operators equally often, it has no operators and no chart. */
    public record Model(
            String id,
            Link link,
            Line files,
            List<Calls> operators,
            @Nullable BarChart chart) {}

    /**
     * One operator and its calls in each version, which are 0 where it is absent.
     *
     * @param change a word, which is also a class of the stylesheet
     */
    public record Calls(Link operator, int before, int after, String change) {
        static Calls of(Link operator, int before, int after) {
            String change = after > before ? (before == 0 ? "added" : "more") : (after == 0 ? "removed" : "fewer");
            return new Calls(operator, before, after, before == after ? "same" : change);
        }
    }

    public static ComparisonPage of(Comparison comparison, Links links) {
        List<Topic> topics = new ArrayList<>();
        PageNames ids = new PageNames();
        ComparisonContent.withoutOperators(comparison)
                .forEach((title, body) -> topics.add(new Topic(ids.claim(title), title, List.of(linked(body, links)))));
        List<ProgramDiff> changed =
                comparison.pairs().stream().filter(ProgramDiff::changed).toList();
        List<Figure> figures = List.of(
                new Figure(Numbers.grouped(changed.size()), "changed"),
                new Figure(Numbers.grouped(comparison.added().size()), "added"),
                new Figure(Numbers.grouped(comparison.removed().size()), "removed"),
                new Figure(Numbers.grouped(comparison.pairs().size() - changed.size()), "unchanged"));
        return new ComparisonPage(
                new Opening("Changes since the baseline", ComparisonHeadline.of(comparison), figures),
                topics,
                changed.stream()
                        .filter(pair -> links.hasProgram(pair.after().name()))
                        .map(pair -> model(pair, links))
                        .toList());
    }

    @Override
    public String template() {
        return "pages/comparison";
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

    private static Model model(ProgramDiff pair, Links links) {
        Map<Operator, Integer> before = pair.before().operators();
        Map<Operator, Integer> after = pair.after().operators();
        List<Calls> rows = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(operator -> Calls.of(
                        after.containsKey(operator) ? links.operator(operator) : new Link(operator.toString(), null),
                        before.getOrDefault(operator, 0),
                        after.getOrDefault(operator, 0)))
                .sorted(Comparator.comparing(row -> row.before() == row.after()))
                .toList();
        Line files = Line.of("From ")
                .code(pair.before().file())
                .text(" to ")
                .code(pair.after().file())
                .text(".");
        String id = links.changesAnchor(pair.after().name());
        Link link = links.programLink(pair.after().name());
        return before.equals(after)
                ? new Model(id, link, files.text(" Both call the same operators equally often."), List.of(), null)
                : new Model(id, link, files, rows, Charts.growth(rows));
    }
}
