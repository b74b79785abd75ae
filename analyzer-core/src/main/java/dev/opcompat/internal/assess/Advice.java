package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.DeviceRuntime;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What to do about a finding. Whatever it says of another profile comes from judging the same calls by that one. */
final class Advice {
    private static final List<String> PYTORCH_NAMESPACES = List.of("aten", "prims");

    private Advice() {}

    static List<String> on(Trouble trouble, Profile profile) {
        List<String> advice = new ArrayList<>();
        if (trouble.kind() == FindingKind.FORBIDDEN) {
            return advice;
        }
        Operator operator = trouble.refusals().get(0).chain().get(0);
        if (profile.runtime() != null) {
            addForStage(trouble, profile, advice);
        } else if (!operator.overload().isEmpty() && !PYTORCH_NAMESPACES.contains(operator.namespace())) {
            if (!profile.traits().customOperators().isEmpty()) {
                advice.add(profile.traits().customOperators());
            }
            advice.add("If the backend already has it, list it under 'supported' in a profile that extends "
                    + profile.id() + ".");
        }
        if (isOnlyWithDynamicSizes(trouble)) {
            advice.add("Export this part of the model with static sizes.");
        }
        if (trouble.severity() == Severity.UNCERTAIN) {
            advice.add("Run the real backend on this program once, to be sure.");
        }
        addOtherProfiles(trouble, profile.id(), advice);
        return advice;
    }

    private static void addForStage(Trouble trouble, Profile profile, List<String> advice) {
        String declare = " Then name it under 'kernels' in a profile that extends " + profile.id() + ".";
        DeviceRuntime runtime = Objects.requireNonNull(profile.runtime());
        DeviceRuntime.Need need = runtime.needOf(trouble.refusals().get(0).operator());
        if (trouble.kind() == FindingKind.NO_KERNEL && need != null) {
            String kernel = need.kernel().schemaName();
            advice.add(
                    runtime.leavesOut(need.kernel())
                            ? "Select " + kernel
                                    + " in the build: 'oplist' writes the list for all of the app's .pte files."
                            : "Link a kernel for " + kernel + " into the app." + declare);
        } else if (trouble.kind() == FindingKind.NO_OUT_VARIANT) {
            advice.add("Register an out variant with torch.library, and link a kernel for it into the app." + declare);
        } else if (trouble.kind() == FindingKind.NOT_CORE_ATEN && need != null && runtime.has(need.kernel())) {
            advice.add("The runtime has " + need.kernel().schemaName() + " all the same. Put the operator in"
                    + " _core_aten_ops_exception_list of EdgeCompileConfig, and under 'supported' in a profile that extends "
                    + profile.id() + ".");
        } else if (trouble.kind() == FindingKind.EDGE_DTYPE) {
            advice.add("Cast its operands to one common dtype, such as float32.");
        } else if (trouble.kind() == FindingKind.DELEGATE_FAILS) {
            advice.add(
                    "Leave its config out of those that XnnpackPartitioner is given, so that it stays on a portable kernel.");
        }
    }

    private static boolean isOnlyWithDynamicSizes(Trouble trouble) {
        for (Refusal refusal : trouble.refusals()) {
            if (refusal.kind() != FindingKind.DYNAMIC_SHAPE && !refusal.when().startsWith("dynamic(")) {
                return false;
            }
        }
        return true;
    }

    private static void addOtherProfiles(Trouble trouble, String id, List<String> advice) {
        String name = BundledProfiles.nameOf(id);
        List<String> versions = BundledProfiles.versionsOf(name);
        int position = versions.indexOf(id.split("\\+", -1)[0]);
        if (position >= 0) {
            List<String> variants = new ArrayList<>();
            for (String variant : BundledProfiles.variantsOf(id)) {
                if (takes(versions.get(position) + "+" + variant, trouble)) {
                    variants.add(variant);
                }
            }
            if (!variants.isEmpty()) {
                advice.add(versions.get(position) + " takes it with " + listed(variants, "or") + ".");
            }
            List<String> newer = taking(versions.subList(0, position), trouble);
            if (!newer.isEmpty()) {
                advice.add("Upgrade: " + newer.get(newer.size() - 1) + " takes it.");
            }
        }
        List<String> others = new ArrayList<>(BundledProfiles.names());
        others.remove(name);
        List<String> taking = taking(others, trouble);
        if (!taking.isEmpty()) {
            advice.add(listed(taking, "and") + (taking.size() == 1 ? " takes" : " take") + " it.");
        }
    }

    private static List<String> taking(List<String> ids, Trouble trouble) {
        List<String> taking = new ArrayList<>();
        for (String id : ids) {
            if (takes(id, trouble)) {
                taking.add(BundledProfiles.get(id).id());
            }
        }
        return taking;
    }

    private static boolean takes(String id, Trouble trouble) {
        CallJudge judge = CallJudge.of(BundledProfiles.get(id));
        for (Trouble.Case each : trouble.cases()) {
            if (!judge.judge(each.form(), each.setting()).refusals().isEmpty()) {
                return false;
            }
        }
        return true;
    }

    private static String listed(List<String> names, String conjunction) {
        int last = names.size() - 1;
        return last == 0
                ? names.get(0)
                : String.join(", ", names.subList(0, last)) + " " + conjunction + " " + names.get(last);
    }
}
