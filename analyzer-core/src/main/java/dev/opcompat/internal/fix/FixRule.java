package dev.opcompat.internal.fix;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.profile.Lowering;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites every call of an operator with these {@link CallTypes} that meets the recipe's condition. It names no node, so
 * it still applies when the model is exported again.
 *
 * @param recipe the function that stands in for the operator; empty to keep the operator
 * @param cast the function that runs either in another dtype; empty for none
 */
record FixRule(Operator operator, String types, String recipe, String cast) {
    private static final Operator TO_COPY = Operator.aten("_to_copy");

    /** The rules that are proven for such a call: first those with no cast, and then a cast alone. */
    static List<FixRule> candidates(CallForm form, Proofs proofs) {
        String types = CallTypes.of(form);
        String operator = form.operator().toString();
        List<FixRule> rules = new ArrayList<>();
        Recipes.about(operator).stream()
                .filter(recipe -> proofs.casesOf(recipe).contains(types))
                .forEachOrdered(recipe -> rules.add(new FixRule(form.operator(), types, recipe, "")));
        List<String> casts = Stream.concat(
                        CallTypes.dtypes(form.values()).stream(), CallTypes.dtypes(form.results()).stream())
                .distinct()
                .flatMap(dtype -> Recipes.about(dtype).stream())
                .filter(cast -> !proofs.casesOf(cast).isEmpty())
                .toList();
        for (String cast : casts) {
            if (proofs.casesOf(cast).contains(operator)) {
                rules.add(new FixRule(form.operator(), types, "", cast));
            }
            // A library's operator may take a dtype as a setting, such as the one to quantize to.
            for (String recipe :
                    form.operator().namespace().equals("aten") ? Recipes.about(operator) : List.<String>of()) {
                if (proofs.casesOf(recipe).contains(CallTypes.of(widened(form, Recipes.function(cast))))) {
                    rules.add(new FixRule(form.operator(), types, recipe, cast));
                }
            }
        }
        return rules;
    }

    /** The recipe, the cast, or both. */
    List<String> functions() {
        return Stream.of(recipe, cast).filter(name -> !name.isEmpty()).toList();
    }

    /** For a call of its operator and types. */
    boolean appliesTo(Call call) {
        return recipe.isEmpty()
                || (Condition.recorded(Recipes.function(recipe).when()).holds(call)
                        && !Condition.recorded("from_data(inputs) or numel(inputs) == 0")
                                .holds(call));
    }

    /** One of each kind of call that takes the place of this one. */
    List<CallForm> stepsFor(CallForm form) {
        List<CallForm> steps = new ArrayList<>();
        CallForm inner = cast.isEmpty() ? form : widened(form, Recipes.function(cast));
        addCasts(form, CallTypes.tensors(form.values()), CallTypes.tensors(inner.values()), steps);
        if (recipe.isEmpty()) {
            steps.add(inner);
        } else {
            Call call = inner.in(CallForm.Context.PLAIN);
            for (Lowering.Step step : Recipes.steps(recipe, CallTypes.of(inner))) {
                Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
                step.args()
                        .forEach((name, term) ->
                                arguments.put(name, Condition.recorded(term).value(call)));
                steps.add(step(
                        form,
                        Operator.parse(step.op()),
                        arguments,
                        Condition.recorded(step.gives()).value(call)));
            }
        }
        addCasts(form, CallTypes.tensors(inner.results()), CallTypes.tensors(form.results()), steps);
        return steps;
    }

    private static void addCasts(CallForm form, List<TensorValue> from, List<TensorValue> to, List<CallForm> steps) {
        for (int at = 0; at < from.size(); at++) {
            if (!from.get(at).dtype().equals(to.get(at).dtype())) {
                Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
                arguments.put("self", from.get(at));
                arguments.put("dtype", to.get(at).dtype());
                steps.add(step(form, TO_COPY, arguments, to.get(at)));
            }
        }
    }

    static CallForm step(
            CallForm of, Operator operator, Map<String, @Nullable Object> arguments, @Nullable Object gives) {
        return new CallForm(
                Dialect.ATEN,
                operator,
                List.copyOf(arguments.keySet()),
                new ArrayList<>(arguments.values()),
                Call.leaves(gives),
                gives instanceof List,
                Set.of(),
                of.lineage().then(List.of(operator)));
    }

    private static CallForm widened(CallForm form, RecipeFunction cast) {
        UnaryOperator<@Nullable Object> widen = leaf -> {
            if (leaf instanceof TensorValue tensor && tensor.dtype().equals(cast.narrow())) {
                return new TensorValue(cast.wide(), tensor.shape());
            }
            return cast.narrow().equals(leaf) ? cast.wide() : leaf;
        };
        List<@Nullable Object> values = new ArrayList<>();
        List<@Nullable Object> results = new ArrayList<>();
        form.values().forEach(value -> values.add(Call.mapLeaves(value, widen)));
        form.results().forEach(value -> results.add(Call.mapLeaves(value, widen)));
        return new CallForm(
                form.dialect(),
                form.operator(),
                form.names(),
                values,
                results,
                form.givesList(),
                form.marks(),
                form.lineage());
    }
}
