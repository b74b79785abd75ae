package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Recipe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code explain}. */
public record ExplanationsJson(int formatVersion, List<Explained> operators) {

    public static ExplanationsJson of(List<Explanation> explanations) {
        return new ExplanationsJson(Json.FORMAT_VERSION, Json.each(explanations, Explained::of));
    }

    record Explained(Operator operator, String schema, List<OnBackend> backends) {
        static Explained of(Explanation each) {
            return new Explained(each.operator(), each.schema(), Json.each(each.backends(), OnBackend::of));
        }
    }

    record OnBackend(
            String backend,
            String support,
            boolean converted,
            List<Operator> lowersTo,
            List<Limit> limits,
            @Nullable Recipe recipe) {
        static OnBackend of(Explanation.OnBackend on) {
            return new OnBackend(
                    on.backend(),
                    on.support().id(),
                    on.converted(),
                    on.lowersTo(),
                    Json.each(on.limits(), Limit::of),
                    on.recipe());
        }
    }

    record Limit(
            String when, String kind, Operator operator, String reason, String impact, boolean rare, String summary) {
        static Limit of(Explanation.Limit limit) {
            return new Limit(
                    limit.when(),
                    limit.kind().id(),
                    limit.operator(),
                    limit.reason(),
                    limit.impact().id(),
                    limit.rare(),
                    limit.summary());
        }
    }
}
