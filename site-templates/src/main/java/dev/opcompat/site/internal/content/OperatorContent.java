package dev.opcompat.site.internal.content;

import dev.opcompat.internal.catalog.PythonNames;
import dev.opcompat.internal.explain.Availability;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Recipe;
import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What backends do with one operator, for {@code explain} and for the operator table. */
public final class OperatorContent {
    private static final String RARE_LIMITS = "Limits for bfloat16, float64 and calls that are rarely deployed";

    private static final int MOST_LOWERED = 6;

    private final Explanation explanation;
    private final UnaryOperator<String> naming;

    /** Naming gives what a backend is called, from its id. */
    public OperatorContent(Explanation explanation, UnaryOperator<String> naming) {
        this.explanation = explanation;
        this.naming = naming;
    }

    /** A whole document. */
    public static List<Block> of(List<Explanation> explanations) {
        List<Block> blocks = new ArrayList<>();
        for (Explanation explanation : explanations) {
            OperatorContent content = new OperatorContent(explanation, UnaryOperator.identity());
            blocks.add(new Block.Heading(1, Line.ofCode(explanation.operator())));
            if (!explanation.schema().isEmpty()) {
                blocks.add(new Block.Paragraph(Line.ofCode(explanation.schema())));
            }
            blocks.addAll(content.pythonNames());
            blocks.add(new Block.Table(
                    List.of(Column.text("Backend"), Column.text("Support"), Column.text("How")),
                    explanation.backends().stream()
                            .map(on -> List.of(Line.of(on.backend()), status(availability(on)), how(on)))
                            .toList()));
            blocks.addAll(section("Limits", content.limits(false)));
            content.recipes().forEach((recipe, backends) -> {
                blocks.add(new Block.Heading(2, "Recipe for " + backends));
                blocks.addAll(describe(recipe));
            });
            blocks.addAll(section(RARE_LIMITS, content.limits(true)));
        }
        blocks.addAll(VerdictContent.scopes(
                explanations.stream().flatMap(each -> each.backends().stream()).map(OnBackend::backend)));
        return blocks;
    }

    private static List<Block> section(String title, List<Line> items) {
        return items.isEmpty() ? List.of() : List.of(new Block.Heading(2, title), new Block.Bullets(items));
    }

    /** For a row of the table: each backend's answer and limits, with the backends that agree together. */
    public List<Block> details() {
        List<Block> blocks = new ArrayList<>(pythonNames());
        if (!explanation.schema().isEmpty()) {
            blocks.add(new Block.Paragraph(Line.ofCode(explanation.schema())));
        }
        record Answer(Availability availability, Line how, List<Line> limits) {}
        byBackends(on -> List.of(new Answer(
                        availability(on),
                        how(on),
                        on.limits().stream()
                                .filter(limit -> !limit.rare())
                                .map(limit -> describe(limit, availability(on)))
                                .toList())))
                .forEach((answer, backends) -> {
                    blocks.add(
                            new Block.Heading(3, status(answer.availability()).text(" " + backends)));
                    if (!answer.how().spans().isEmpty()) {
                        blocks.add(new Block.Paragraph(answer.how()));
                    }
                    if (!answer.limits().isEmpty()) {
                        blocks.add(new Block.Bullets(answer.limits()));
                    }
                });
        recipes().forEach((recipe, backends) -> {
            blocks.add(new Block.Heading(3, "Recipe for " + backends));
            blocks.addAll(describe(recipe));
        });
        List<Line> rare = limits(true);
        if (!rare.isEmpty()) {
            blocks.add(new Block.Folded(RARE_LIMITS, List.of(new Block.Bullets(rare))));
        }
        return blocks;
    }

    public static Availability availability(OnBackend on) {
        return Availability.of(on.support(), on.limits());
    }

    public static Line status(Availability availability) {
        return Line.EMPTY.status(availability.label(), tone(availability));
    }

    /** A class of the stylesheet. */
    public static String tone(Availability availability) {
        return switch (availability) {
            case YES -> "supported";
            case PARTLY -> "conditional";
            case FALLS_BACK -> "fallback";
            case BLOCKED -> "unsupported";
            case UNKNOWN -> "unrecorded";
            case NOT_APPLICABLE -> "absent";
        };
    }

    private List<Block> pythonNames() {
        List<String> names = PythonNames.of(explanation.operator());
        return names.isEmpty()
                ? List.of()
                : List.of(new Block.Paragraph(Line.of("In Python: ").codes(names, ", ")));
    }

    private List<Line> limits(boolean rare) {
        List<Line> items = new ArrayList<>();
        byBackends(on -> on.limits().stream()
                        .filter(limit -> limit.rare() == rare)
                        .map(limit -> Map.entry(impact(limit), limit.summary()))
                        .toList())
                .forEach((limit, backends) ->
                        items.add(status(limit.getKey()).text(" on " + backends + ": " + limit.getValue())));
        return items;
    }

    private Map<Recipe, String> recipes() {
        return byBackends(on -> on.recipe() == null ? List.of() : List.of(on.recipe()));
    }

    /** Each thing that is said of some backend, with the names of all that it is said of. */
    private <T> Map<T, String> byBackends(Function<OnBackend, List<T>> saying) {
        Map<T, String> said = new LinkedHashMap<>();
        for (OnBackend on : explanation.backends()) {
            for (T each : saying.apply(on)) {
                said.merge(each, naming.apply(on.backend()), (earlier, next) -> earlier + ", " + next);
            }
        }
        return said;
    }

    /** With what becomes of such a call, unless the backend's answer has said that. */
    private static Line describe(Limit limit, Availability answer) {
        return impact(limit) == answer
                ? Line.of(limit.summary())
                : status(impact(limit)).text(" " + limit.summary());
    }

    private static Availability impact(Limit limit) {
        return limit.impact() == Severity.BLOCKED
                ? Availability.BLOCKED
                : limit.impact() == Severity.FALLBACK ? Availability.FALLS_BACK : Availability.UNKNOWN;
    }

    private static List<Block> describe(Recipe recipe) {
        List<Block> blocks =
                new ArrayList<>(List.of(new Block.Paragraph(Line.of(recipe.summary() + " " + recipe.price() + " ")
                        .code("opcompat fix")
                        .text(" applies it to the calls that it helps."))));
        blocks.addAll(VerdictContent.recipe(recipe));
        return blocks;
    }

    private static Line how(OnBackend on) {
        if (!on.lowersTo().isEmpty()) {
            return Line.of(on.converted() ? "taken as it is, or lowered to " : "lowered to ")
                    .plus(Line.someCodes(on.lowersTo(), MOST_LOWERED));
        }
        return switch (availability(on)) {
            case YES, PARTLY -> Line.of(on.converted() ? "taken as it is" : "dropped or folded");
            case NOT_APPLICABLE -> Line.of("does not read the kind of file that holds this operator");
            default -> Line.EMPTY;
        };
    }
}
