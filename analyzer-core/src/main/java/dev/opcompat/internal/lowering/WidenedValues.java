package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.profile.StageSettings.Calls;
import dev.opcompat.report.FindingKind;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A converter may give a result a wider dtype than PyTorch does, as float32 for a float16 {@code x * 0.5}. All that is
 * computed from it is then wide too, and a later call may fail on a wide operand beside a narrow one.
 */
final class WidenedValues {
    private final Inspection inspection;
    private final Map<Operator, Calls> widens;
    private final Map<Operator, Calls> follows;
    private final Map<Operator, Calls> refused;

    private WidenedValues(Inspection inspection) {
        this.inspection = inspection;
        this.widens = inRole("widens");
        this.follows = inRole("follows");
        this.refused = inRole("refused");
    }

    /**
     * The settings' values are the narrow dtypes. Some calls are where the converter {@code widens} one. A call that
     * {@code follows} is wide only if one of the listed arguments is, and a call is {@code refused} if only some are.
     */
    static void check(Inspection inspection) {
        new WidenedValues(inspection).follow(inspection.live(), new HashMap<>());
    }

    /** The map has, for each wide value, the call that widened it. */
    private void follow(OperationGraph graph, Map<Integer, SavedCall> wide) {
        for (Operation operation : graph.operations()) {
            for (OperationGraph body : operation.bodies()) {
                follow(body, passedInto(body, operation, wide));
            }
            if (!wide.isEmpty()) {
                refuseIfMixed(operation, wide);
            }
            List<?> results = operation.form().results();
            for (int position = 0; position < Math.min(results.size(), operation.results().length); position++) {
                SavedCall cause = isNarrow(results.get(position)) ? widenerOf(operation, wide) : null;
                if (cause != null && operation.results()[position] >= 0) {
                    wide.put(operation.results()[position], cause);
                }
            }
        }
    }

    private static Map<Integer, SavedCall> passedInto(
            OperationGraph body, Operation holder, Map<Integer, SavedCall> wide) {
        Map<Integer, SavedCall> inputs = new HashMap<>();
        int[] passed = holder.passedTo(body);
        for (int input = 0; input < passed.length; input++) {
            SavedCall cause = wide.get(passed[input]);
            if (cause != null) {
                inputs.put(input, cause);
            }
        }
        return inputs;
    }

    private void refuseIfMixed(Operation operation, Map<Integer, SavedCall> wide) {
        Calls calls = matching(refused, operation);
        int[] values = calls == null ? new int[0] : valuesOf(operation, calls);
        SavedCall cause = firstWidener(values, wide);
        if (cause != null && !Arrays.stream(values).allMatch(wide::containsKey)) {
            inspection.refuse(
                    operation.origin(),
                    FindingKind.CONVERTER_FAILS,
                    inspection.settings().reason() + " The wider one comes from " + cause.operator() + ".",
                    inspection.settings().advice());
        }
    }

    private @Nullable SavedCall widenerOf(Operation operation, Map<Integer, SavedCall> wide) {
        Calls following = matching(follows, operation);
        SavedCall earlier =
                firstWidener(following == null ? operation.operands() : valuesOf(operation, following), wide);
        return earlier == null && matching(widens, operation) != null ? operation.origin() : earlier;
    }

    private boolean isNarrow(@Nullable Object result) {
        return result instanceof TensorValue tensor
                && inspection.settings().values().contains(tensor.dtype());
    }

    private static @Nullable SavedCall firstWidener(int[] values, Map<Integer, SavedCall> wide) {
        return Arrays.stream(values)
                .mapToObj(wide::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static int[] valuesOf(Operation operation, Calls calls) {
        return calls.arguments().stream()
                .flatMapToInt(name -> Arrays.stream(operation.valuesOf(name)))
                .filter(value -> value >= 0)
                .toArray();
    }

    private static @Nullable Calls matching(Map<Operator, Calls> role, Operation operation) {
        Calls calls = role.get(operation.operator());
        return calls != null
                        && Condition.recorded(calls.when())
                                .holds(operation.form().in(CallForm.Context.PLAIN))
                ? calls
                : null;
    }

    private Map<Operator, Calls> inRole(String role) {
        return inspection.settings().calls().getOrDefault(role, List.of()).stream()
                .collect(Collectors.toMap(calls -> Operator.parse(calls.operator()), calls -> calls));
    }
}
