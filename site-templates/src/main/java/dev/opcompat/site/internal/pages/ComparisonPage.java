package dev.opcompat.site.internal.pages;

import dev.opcompat.Operator;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.site.internal.charts.BarChart;
import dev.opcompat.site.internal.content.BackendSummary;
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

/** What changed since the baseline: each changed model's two operator sets, then what a pull request would be told. */
public record ComparisonPage(Opening opening, List<Topic> topics, List<Model> models) implements Page {
    private static final List<String> ORDER = List.of("added", "removed", "more", "fewer", "same");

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
     * @param backends what each makes of the later version's calls, or of the earlier one's if the operator was removed
     */
    public record Calls(Link operator, int before, int after, String change, Line backends) {
        static Calls of(Link operator, int before, int after, Line backends) {
            String change = after > before ? (before == 0 ? "added" : "more") : (after == 0 ? "removed" : "fewer");
            return new Calls(operator, before, after, before == after ? "same" : change, backends);
        }
    }

    public static ComparisonPage of(Comparison comparison, Links links) {
        List<Topic> topics = new ArrayList<>();
        PageNames ids = new PageNames();
        ComparisonContent.withoutOperators(comparison, new LinkedMentions(links))
                .forEach((title, body) -> topics.add(new Topic(ids.claim(title), title, List.of(body))));
        List<ProgramDiff> changed =
                comparison.pairs().stream().filter(ProgramDiff::changed).toList();
        List<Figure> figures = List.of(
                new Figure(Numbers.grouped(changed.size()), changed.size() == 1 ? "model changed" : "models changed"),
                new Figure(Numbers.grouped(comparison.added().size()), "added"),
                new Figure(Numbers.grouped(comparison.removed().size()), "removed"),
                new Figure(Numbers.grouped(comparison.pairs().size() - changed.size()), "unchanged"));
        return new ComparisonPage(
                new Opening("Changes since the baseline", ComparisonHeadline.of(comparison), figures),
                topics,
                changed.stream()
                        .filter(pair -> links.hasProgram(pair.after().name()))
                        .map(pair -> model(pair, links))
                        .sorted(Comparator.comparing(model -> model.operators().isEmpty()))
                        .toList());
    }

    @Override
    public String template() {
        return "pages/comparison";
    }

    private static Model model(ProgramDiff pair, Links links) {
        Map<Operator, Integer> before = pair.before().operators();
        Map<Operator, Integer> after = pair.after().operators();
        String name = pair.after().name();
        LinkedMentions mentions = new LinkedMentions(links);
        List<Calls> rows = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .distinct()
                .sorted()
                .map(operator -> Calls.of(
                        after.containsKey(operator) ? links.operator(operator) : new Link(operator.toString(), null),
                        before.getOrDefault(operator, 0),
                        after.getOrDefault(operator, 0),
                        after.containsKey(operator)
                                ? BackendSummary.ofOperator(
                                        pair.after(), operator, backend -> mentions.backend(name, backend))
                                : BackendSummary.ofOperator(pair.before(), operator, mentions::name)))
                .sorted(Comparator.comparingInt(row -> ORDER.indexOf(row.change())))
                .toList();
        Line files = Line.of("From ")
                .code(pair.before().file())
                .text(" to ")
                .code(pair.after().file())
                .text(".");
        String id = links.changesAnchor(name);
        Link link = links.programLink(name);
        return before.equals(after)
                ? new Model(id, link, files.text(" Both call the same operators equally often."), List.of(), null)
                : new Model(id, link, files, rows, Charts.growth(rows));
    }
}
