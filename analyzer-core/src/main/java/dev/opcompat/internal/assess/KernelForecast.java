package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.profile.DeviceRuntime;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.Profile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kernels that a program would call once it is written for a runtime. In doubt, a kernel is listed. */
public final class KernelForecast {
    /**
     * One reason to have a kernel.
     *
     * @param lowered the operator that it computes or serves
     * @param incidental whether the program may well do without: the kernel only casts, copies or writes back
     */
    public record Use(Operator kernel, Operator lowered, Site site, boolean incidental) {}

    private final DeviceRuntime runtime;
    private final boolean delegates;
    private final List<Use> uses = new ArrayList<>();

    private KernelForecast(DeviceRuntime runtime, boolean delegates) {
        this.runtime = runtime;
        this.delegates = delegates;
    }

    /** In the program's order. Empty for a backend with no runtime. */
    public static List<Use> of(Dataflow flow, Profile profile) {
        DeviceRuntime runtime = profile.runtime();
        if (runtime == null) {
            return List.of();
        }
        KernelForecast forecast = new KernelForecast(runtime, profile.traits().buildsEngines());
        forecast.addGraph(Judgement.of(flow, CallJudge.of(profile)));
        return forecast.uses;
    }

    private void addGraph(Judgement judgement) {
        Dataflow flow = judgement.flow();
        Set<Integer> returned = new HashSet<>();
        for (int output : flow.outputs()) {
            returned.add(output);
        }
        for (int index = 0; index < flow.sites().size(); index++) {
            Site site = flow.sites().get(index);
            Outcome outcome = judgement.outcome(index);
            if (outcome == null) {
                continue;
            }
            boolean isReturned = false;
            for (int result : site.results()) {
                isReturned |= returned.contains(result);
            }
            addCall(site, outcome, isReturned);
            if (judgement.changesAnInput(site)) {
                uses.add(new Use(runtime.writeBack(), site.form().operator(), site, true));
            }
            site.bodies().forEach(body -> addGraph(judgement.ofBody(body)));
        }
    }

    private void addCall(Site site, Outcome outcome, boolean isReturned) {
        Lowering lowering = outcome.lowering();
        Set<Operator> lowered =
                new LinkedHashSet<>(lowering.kept() ? List.of(outcome.deciding().operator()) : List.of());
        outcome.liveSteps().stream()
                .forEach(step -> lowered.add(lowering.steps().get(step).operator()));
        Set<Operator> sure = Set.copyOf(lowered);
        lowered.addAll(lowering.also());
        Set<Operator> refused = new LinkedHashSet<>();
        outcome.refusals().forEach(refusal -> refused.add(refusal.operator()));
        lowered.addAll(refused);
        for (Operator operator : lowered) {
            DeviceRuntime.Need need = runtime.needOf(operator);
            boolean isViewInPlace = operator.name().equals("view") && !isReturned;
            if (need != null && (!delegates || refused.contains(operator)) && !isViewInPlace) {
                uses.add(new Use(need.kernel(), operator, site, need.removable()));
            }
            Operator cast = runtime.castFor(operator);
            if (cast != null && sure.contains(operator) && (!lowering.kept() || hasMixedOperands(site.form()))) {
                uses.add(new Use(cast, operator, site, true));
            }
        }
    }

    /** A Python number becomes a tensor of the default dtype of its kind. */
    private static boolean hasMixedOperands(CallForm form) {
        Set<String> dtypes = new HashSet<>();
        for (int position = 0; position < form.names().size(); position++) {
            if (List.of("self", "other", "tensors").contains(form.names().get(position))) {
                addDtypes(form.values().get(position), dtypes);
            }
        }
        addDtypes(form.results(), dtypes);
        return dtypes.size() > 1;
    }

    private static void addDtypes(@Nullable Object value, Set<String> dtypes) {
        if (value instanceof List<?> list) {
            list.forEach(item -> addDtypes(item, dtypes));
        } else if (value instanceof TensorValue tensor) {
            dtypes.add(tensor.dtype());
        } else {
            dtypes.add(value instanceof Double ? "float32" : value instanceof Long ? "int64" : "other");
        }
    }
}
