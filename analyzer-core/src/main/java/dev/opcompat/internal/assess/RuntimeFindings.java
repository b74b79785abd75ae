package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.Dataflow.Site;
import dev.opcompat.internal.profile.DeviceRuntime;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Size;
import dev.opcompat.internal.program.ValueType;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What stops a program on a device runtime, and follows from no single call's rule. */
final class RuntimeFindings {
    /** Findings are filed by operator; this stands for the program's arguments. */
    private static final Operator INPUT = new Operator("builtins", "input", "");

    private RuntimeFindings() {}

    /** A profile with a delegate needs kernels only if it refuses some call. */
    static List<Finding> of(Judgement judgement, Profile profile, boolean refusesSomeCall) {
        DeviceRuntime runtime = profile.runtime();
        List<Finding> findings = new ArrayList<>();
        if (runtime != null) {
            addUnboundedInputs(judgement.flow(), runtime, findings);
            addUnusualOrders(
                    judgement.flow(), refusesSomeCall || !profile.traits().buildsEngines(), findings);
            findings.addAll(DataDependentSizes.findings(judgement));
            if (runtime.isTrimmed()) {
                addIncidentalKernels(judgement.flow(), profile, runtime, findings);
            }
        }
        return findings;
    }

    private static void addUnboundedInputs(Dataflow flow, DeviceRuntime runtime, List<Finding> findings) {
        List<String> inputs = new ArrayList<>();
        for (int input = 0; input < flow.inputCount(); input++) {
            if (hasUnboundedSize(flow.type(input))) {
                inputs.add(flow.name(input));
            }
        }
        if (inputs.isEmpty()) {
            return;
        }
        Severity severity = Severity.BLOCKED;
        String consequence = "no memory can be planned for it.";
        if (runtime.unboundedSizes() != DeviceRuntime.UnboundedSizes.REFUSED) {
            severity = Severity.WARNING;
            consequence = "memory is planned for the example input, and a larger one fails on the device.";
        } else if (convolves(flow)) {
            severity = Severity.UNCERTAIN;
            consequence = "no memory can be planned for it, unless tracing a convolution happens to give it one.";
        }
        findings.add(new Finding(
                FindingKind.UNBOUNDED_SIZE,
                severity,
                INPUT,
                List.of(),
                List.of(),
                "A size of " + String.join(", ", inputs) + " has no upper bound, so " + consequence,
                List.of("Give the dimension a max, as in torch.export.Dim(\"batch\", max=8)."),
                List.of(new Occurrence("", null, inputs))));
    }

    /**
     * Such a tensor keeps its order from call to call, where one that the program permutes is copied into the usual.
     * So is a weight, unless it is channels-last. A delegate takes that order.
     */
    private static void addUnusualOrders(Dataflow flow, boolean usesKernels, List<Finding> findings) {
        List<String> inputs = new ArrayList<>();
        for (int input = 0; input < flow.inputCount(); input++) {
            ValueType.Order order =
                    flow.type(input) instanceof ValueType.Tensor tensor ? tensor.order() : ValueType.Order.CONTIGUOUS;
            boolean matters = order == ValueType.Order.CHANNELS_LAST ? usesKernels : !flow.isWeight(input);
            if (order != ValueType.Order.CONTIGUOUS && matters) {
                inputs.add(flow.name(input));
            }
        }
        if (inputs.isEmpty()) {
            return;
        }
        findings.add(new Finding(
                FindingKind.DEPENDS_ON_DETAILS,
                Severity.UNCERTAIN,
                INPUT,
                List.of(),
                List.of(),
                inputs.get(0) + " is channels-last or otherwise not contiguous, and many kernels refuse such a tensor.",
                List.of("Export with contiguous inputs and weights, or run the .pte once."),
                List.of(new Occurrence("", null, inputs))));
    }

    /** Real models with one went both ways. */
    private static boolean convolves(Dataflow flow) {
        for (CallForm form : flow.forms()) {
            if (form.operator().name().equals("conv2d")) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasUnboundedSize(@Nullable ValueType type) {
        for (Size size : type instanceof ValueType.Tensor tensor ? tensor.sizes() : List.<Size>of()) {
            if (size instanceof Size.Symbolic && size.range().max() == null) {
                return true;
            }
        }
        return false;
    }

    private static void addIncidentalKernels(
            Dataflow flow, Profile profile, DeviceRuntime runtime, List<Finding> findings) {
        Map<Operator, List<KernelForecast.Use>> bySaved = new LinkedHashMap<>();
        for (KernelForecast.Use use : KernelForecast.of(flow, profile)) {
            if (use.incidental() && runtime.leavesOut(use.kernel())) {
                bySaved.computeIfAbsent(use.site().form().operator(), unused -> new ArrayList<>())
                        .add(use);
            }
        }
        bySaved.forEach((operator, uses) -> {
            List<String> kernels = uses.stream()
                    .map(use -> use.kernel().schemaName())
                    .distinct()
                    .toList();
            List<Site> sites = new ArrayList<>();
            uses.stream()
                    .map(KernelForecast.Use::site)
                    .filter(site -> !endsWith(sites, site))
                    .forEach(sites::add);
            findings.add(new Finding(
                    FindingKind.DEPENDS_ON_DETAILS,
                    Severity.UNCERTAIN,
                    operator,
                    List.of(),
                    List.of(List.of(operator)),
                    "It may need " + String.join(" and ", kernels)
                            + " to cast or copy a value, and this build leaves that out.",
                    List.of("Check the .pte, which names its kernels exactly."),
                    Occurrences.of(sites)));
        });
    }

    @SuppressWarnings("ReferenceEquality") // the same call, not an equal one
    private static boolean endsWith(List<Site> sites, Site site) {
        return !sites.isEmpty() && sites.get(sites.size() - 1) == site;
    }
}
