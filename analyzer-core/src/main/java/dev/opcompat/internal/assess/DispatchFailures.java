package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.graph.Operation;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.lowering.Reasons;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.report.DispatchFailure;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The main graph's calls that have no converter as they were saved: what a plain lookup would report. */
public final class DispatchFailures {
    /** A lookup tells these. That a converter or a kernel would raise shows only when it runs. */
    private static final Set<FindingKind> OF_A_LOOKUP = EnumSet.of(
            FindingKind.NO_CONVERTER, FindingKind.NOT_CORE_ATEN, FindingKind.NO_OUT_VARIANT, FindingKind.NO_KERNEL);

    private static final Set<FindingKind> OF_A_CONDITION =
            EnumSet.of(FindingKind.CONDITION_NOT_MET, FindingKind.DYNAMIC_SHAPE);

    private DispatchFailures() {}

    static List<DispatchFailure> of(OperationGraph graph, Profile profile) {
        OperationGraph.Builder values = graph.next();
        BitSet all = new BitSet();
        all.set(0, graph.valueCount());
        IdentityHashMap<CallForm, String> reasons = new IdentityHashMap<>();
        Map<Operator, List<Operation>> refused = new HashMap<>();
        for (Operation operation : graph.operations()) {
            String reason = reasons.computeIfAbsent(
                    operation.form(),
                    form -> reasonFor(profile, form.operator(), form.in(values.contextOf(operation, all, all))));
            if (!reason.isEmpty()
                    && !operation.origin().inRegion()
                    && !operation.operator().equals(Operator.GETITEM)) {
                refused.computeIfAbsent(operation.operator(), unused -> new ArrayList<>())
                        .add(operation);
            }
        }
        List<DispatchFailure> failures = new ArrayList<>();
        for (List<Operation> calls : new TreeMap<>(refused).values()) {
            Operation first = calls.get(0);
            failures.add(new DispatchFailure(
                    first.operator(),
                    reasons.getOrDefault(first.form(), ""),
                    first.origin().node().toString(),
                    calls.stream().map(call -> call.origin().node().name()).toList()));
        }
        return failures;
    }

    /** Whether the backend has a converter for the operator, whatever that asks of a call. */
    public static boolean hasConverter(Profile profile, Operator operator) {
        return reasonFor(profile, operator, null).isEmpty();
    }

    /** Empty if it has one. With no call, its conditions are left aside. */
    private static String reasonFor(Profile profile, Operator saved, @Nullable Call call) {
        Operator operator = saved;
        List<Stage> stages = profile.stages();
        for (Stage stage : stages.subList(stages.indexOf(profile.converting()), stages.size())) {
            if (stage.dialect() != Dialect.ATEN && operator.equals(saved)) {
                continue; // No stage has given it a name in that dialect.
            }
            Rule rule = stage.rule(operator);
            for (Limit limit : rule.limits()) {
                boolean lacks =
                        OF_A_LOOKUP.contains(limit.kind()) && limit.when().isAlways();
                if (lacks
                        || (call != null
                                && OF_A_CONDITION.contains(limit.kind())
                                && limit.when().holds(call))) {
                    return Reasons.of(profile, stage, limit, List.of(saved));
                }
            }
            if (stage.settings().partition() != null || profile.vouchedFor().contains(saved)) {
                break;
            }
            String kernel = rule.lowerings().get(rule.lowerings().size() - 1).becomes();
            operator = kernel.isEmpty() ? operator : Operator.parse(kernel);
        }
        return "";
    }
}
