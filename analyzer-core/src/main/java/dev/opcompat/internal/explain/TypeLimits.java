package dev.opcompat.internal.explain;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.internal.profile.Stage;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The floating-point dtypes for which an operator's translation into another dialect is refused. That dialect's rules
 * are nearly all about dtypes, and so tell nothing of a call whose dtype is unknown. Here each dtype is tried in turn.
 */
public final class TypeLimits {
    private static final List<String> OTHER_FLOATS = List.of("float16", "bfloat16", "float64");

    /** The first refusal on a way through the lowerings. It is sure if every way meets one. */
    private record Stop(Stage stage, Limit limit, List<Operator> chain, boolean sure) {}

    private final Profile profile;
    private final Operator saved;
    private final String input;
    private final Obstacles obstacles;

    private TypeLimits(Profile profile, Operator saved, String input, Obstacles obstacles) {
        this.profile = profile;
        this.saved = saved;
        this.input = input;
        this.obstacles = obstacles;
    }

    /** By the dtype of the operator's first tensor. */
    public static void addTo(Obstacles obstacles, Profile profile, Operator operator) {
        AnyCall.tensorsOf(operator).stream()
                .findFirst()
                .ifPresent(first -> new TypeLimits(profile, operator, first.name(), obstacles).add());
    }

    private void add() {
        // If float32 fails too, that tensor is not meant to be a float: it may be a mask, or hold bits.
        if (stopOf("float32").isPresent()) {
            return;
        }
        Map<Stop, List<String>> dtypes = new LinkedHashMap<>();
        for (String dtype : OTHER_FLOATS) {
            // A lowering for other operands than the call's may fail. That must not turn a "yes" into "partly".
            stopOf(dtype)
                    .filter(stop -> stop.sure() || obstacles.isRare(having(List.of(dtype))))
                    .ifPresent(stop -> dtypes.computeIfAbsent(stop, unused -> new ArrayList<>())
                            .add(dtype));
        }
        dtypes.forEach((stop, refused) -> {
            Limit limit = stop.sure() ? stop.limit() : stop.limit().asUncertain();
            obstacles.add(new Obstacle(stop.stage(), limit, stop.chain(), having(refused), Condition.ALWAYS));
        });
    }

    private Condition having(List<String> dtypes) {
        return Condition.recorded("dtype(" + input + ") in ['" + String.join("', '", dtypes) + "']");
    }

    private Optional<Stop> stopOf(String dtype) {
        TensorValue tensor = new TensorValue(dtype, Unknown.ANYTHING);
        return stopOf(
                CallForm.partial(Dialect.ATEN, CallForm.Lineage.saved(saved), List.of(input), List.of(tensor)), 0);
    }

    /** From the stage at this position on. */
    private Optional<Stop> stopOf(CallForm form, int position) {
        if (position == profile.stages().size()) {
            return Optional.empty();
        }
        Stage stage = profile.stages().get(position);
        if (stage.dialect() != form.dialect()) {
            return stopOf(form, position + 1);
        }
        Rule rule = stage.rule(form.operator());
        Call call = AnyCall.callOf(form).with(stage.variables());
        for (Limit limit : rule.limits()) {
            if (limit.basis() != Limit.Basis.UNCERTAIN && limit.when().holds(call)) {
                // What stops it before it is translated is found with no dtype.
                return form.dialect() == Dialect.ATEN
                        ? Optional.empty()
                        : Optional.of(new Stop(stage, limit, form.lineage().chain(), true));
            }
        }
        Operator like = rule.like();
        if (like != null) {
            return stopOf(form.renamed(form.dialect(), like).with(form.lineage().then(List.of(like))), position);
        }
        List<Optional<Stop>> ways = AnyCall.possibleLowerings(rule, call).stream()
                .filter(lowering -> !obstacles.isRare(lowering.condition()))
                .map(lowering -> stopOf(form, position, lowering))
                .toList();
        boolean sure = ways.stream().allMatch(way -> way.filter(Stop::sure).isPresent());
        // The last lowering is the one for calls with nothing special about them.
        return ways.stream()
                .flatMap(Optional::stream)
                .reduce((earlier, later) -> later)
                .map(stop -> new Stop(stop.stage(), stop.limit(), stop.chain(), sure));
    }

    private Optional<Stop> stopOf(CallForm form, int position, Lowering lowering) {
        List<CallForm> steps = lowering.kept()
                ? List.of(form)
                : Conversion.by(profile).stepsOf(profile.stages().get(position), lowering, form);
        return steps.stream()
                .flatMap(step -> stopOf(step, position + 1).stream())
                .findFirst();
    }
}
