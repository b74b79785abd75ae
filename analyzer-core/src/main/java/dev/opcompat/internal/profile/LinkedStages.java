package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.MethodGraphs;
import dev.opcompat.internal.pte.ScalarType;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Gives a profile's stages the kernels and delegates that an app links. */
final class LinkedStages {
    private final String id;
    private final DeviceRuntime runtime;

    private LinkedStages(String id, DeviceRuntime runtime) {
        this.id = id;
        this.runtime = runtime;
    }

    static Profile profile(Profile base, DeviceRuntime runtime) {
        LinkedStages linked = new LinkedStages(base.id(), runtime);
        List<Stage> stages = new ArrayList<>();
        for (Stage stage : base.stages()) {
            if (!stage.settings().runtime().isEmpty()) {
                stages.add(stage.with(
                        stage.fallsBack(),
                        kernel -> linked.loading(kernel)
                                .banning(stage.rule(kernel).bans())));
            } else if (stage.dialect() != stage.gives()) {
                stages.add(stage.with(stage.fallsBack(), operator -> linked.emitting(operator, stage.rule(operator))));
            } else {
                stages.add(stage);
            }
        }
        return new Profile(
                base.id(),
                base.revision(),
                base.traits(),
                stages,
                base.functionalizes(),
                base.known(),
                base.vouchedFor(),
                runtime);
    }

    /** Of a library's operator only the name is known, and out variants are named by convention. */
    private Rule emitting(Operator operator, Rule recorded) {
        boolean isAten = operator.namespace().equals("aten");
        boolean isRecorded =
                !Semantics.isCustom(operator) && !recorded.lowerings().get(0).kept();
        if (isAten || isRecorded || operator.isHigherOrder() || operator.equals(Operator.GETITEM)) {
            return recorded;
        }
        String overload = operator.overload();
        for (String out : List.of(overload + "_out", "out_" + overload, "out", overload)) {
            Operator kernel = new Operator(operator.namespace(), operator.name(), out);
            if (runtime.has(kernel)) {
                return recorded.withLimits(List.of(), false).withLowering(Lowering.renaming(kernel));
            }
        }
        String out = overload.isEmpty() ? "" : overload.equals("default") ? "out" : overload + "_out";
        return recorded.withLowering(Lowering.renaming(new Operator(operator.namespace(), operator.name(), out)));
    }

    private Rule loading(Operator kernel) {
        String declare = " in a profile that extends " + id + ".";
        if (kernel.namespace().equals(MethodGraphs.DELEGATE)) {
            boolean has =
                    runtime.delegates().stream().map(MethodGraphs::delegate).anyMatch(kernel::equals);
            String advice = "Link that backend into the app, and name it under 'delegates'" + declare;
            return has ? Rule.PASSES : lacking(FindingKind.NO_DELEGATE, kernel.name(), advice, Limit.Basis.DECLARED);
        }
        String name = kernel.schemaName();
        if (runtime.leavesOut(kernel)) {
            String advice =
                    "Select " + name + " in the build: 'oplist' writes the list for all of the app's .pte files.";
            return lacking(FindingKind.NO_KERNEL, name + ", which this build leaves out", advice, Limit.Basis.DECLARED);
        } else if (!runtime.has(kernel)) {
            String advice = "Link a kernel for " + name + " into the app. Then name it under 'kernels'" + declare;
            return lacking(
                    FindingKind.NO_KERNEL, name + ", which the runtime does not have", advice, Limit.Basis.RECORDED);
        }
        Set<Integer> selected = runtime.dtypeCodes().get(kernel);
        return selected == null ? Rule.PASSES : Rule.refusing(otherDtypes(name, selected));
    }

    private static Rule lacking(FindingKind kind, String reason, String advice, Limit.Basis basis) {
        return Rule.refusing(List.of(new Limit(Condition.ALWAYS, kind, reason, "", advice, basis)));
    }

    /** Only a lowered file tells exactly which dtypes a kernel meets. */
    private static List<Limit> otherDtypes(String kernel, Set<Integer> selected) {
        String advice = "Write the list of selected operators again with 'oplist', from all of the app's .pte files.";
        return ScalarType.known().stream()
                .filter(type -> !selected.contains(type.code()))
                .map(type -> new Limit(
                        Condition.recorded("'" + type.name() + "' in dtypes(" + MethodGraphs.TENSORS + ")"),
                        FindingKind.KERNEL_REFUSES,
                        kernel + " is not selected for " + type.name()
                                + ", which matters if the runtime was built with dtype selection",
                        "",
                        advice,
                        Limit.Basis.UNCERTAIN))
                .toList();
    }
}
