package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A profile whose runtime has other kernels than those it was recorded with. */
record KernelChanges(Profile base, DeviceRuntime before, DeviceRuntime runtime) implements Profile.Rules {

    @Override
    public List<Operator> operators() {
        return base.operators();
    }

    @Override
    public boolean isVouchedFor(Operator operator) {
        return base.isVouchedFor(operator);
    }

    @Override
    public Rule ruleFor(Operator operator) {
        Rule rule = base.rule(operator);
        Converter converter = rule.converter();
        List<Lowering> lowerings = new ArrayList<>();
        for (Lowering lowering : rule.lowerings()) {
            List<Failure> failures = changed(lowering.failures());
            if (lowering.kept() && isLost(operator) && !(delegates() && converter != null)) {
                failures.add(lacking(Failure.of(operator, FindingKind.NO_KERNEL, "")));
            }
            if (!delegates()) {
                addLostSteps(lowering, failures);
            }
            lowerings.add(lowering.withFailures(failures));
        }
        if (!delegates() && (isLost(operator) || isGained(operator))) {
            boolean stopped = lowerings.stream().anyMatch(lowering -> lowering.stops(operator));
            converter = stopped || isLost(operator) ? null : Converter.UNCONDITIONAL;
        }
        return new Rule(operator, rule.facts(), converter, rule.like(), lowerings, changed(rule.failures()));
    }

    /** With a delegate, only what falls back needs a kernel. */
    private boolean delegates() {
        return base.traits().buildsEngines();
    }

    private void addLostSteps(Lowering lowering, List<Failure> failures) {
        for (Operator step : lowering.operators()) {
            if (isLost(step)) {
                failures.add(lacking(Failure.of(step, FindingKind.NO_KERNEL, "")));
            }
        }
        for (Operator possible : new TreeSet<>(lowering.also())) {
            if (isLost(possible)) {
                failures.add(
                        lacking(Failure.of(possible, FindingKind.NO_KERNEL, "")).asUncertain());
            }
        }
    }

    private List<Failure> changed(List<Failure> failures) {
        List<Failure> changed = new ArrayList<>();
        for (Failure failure : failures) {
            if (Set.of(FindingKind.NO_KERNEL, FindingKind.NO_OUT_VARIANT).contains(failure.kind())
                    && isGained(failure.operator())) {
                if (delegates()) {
                    changed.add(failure.as(FindingKind.NO_CONVERTER, ""));
                }
            } else if (delegates() && fallsBack(failure.kind()) && isLost(failure.operator())) {
                changed.add(lacking(failure));
            } else {
                changed.add(failure);
            }
        }
        return changed;
    }

    private static boolean fallsBack(FindingKind kind) {
        return kind == FindingKind.NO_CONVERTER
                || kind == FindingKind.CONDITION_NOT_MET
                || kind == FindingKind.DYNAMIC_SHAPE;
    }

    private Failure lacking(Failure failure) {
        DeviceRuntime.Need need = runtime.needOf(failure.operator());
        return failure.as(
                FindingKind.NO_KERNEL,
                need == null ? "" : "this build leaves out " + need.kernel().schemaName());
    }

    /** Whether a removable call needs its kernel depends on where it stands, so the assessor sees to those. */
    private boolean isLost(Operator lowered) {
        DeviceRuntime.Need need = before.needOf(lowered);
        return need != null && !need.removable() && before.has(need.kernel()) && !runtime.has(need.kernel());
    }

    private boolean isGained(Operator lowered) {
        DeviceRuntime.Need need = runtime.needOf(lowered);
        return need != null && runtime.has(need.kernel()) && !before.has(need.kernel());
    }
}
