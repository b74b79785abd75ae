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
            if (refusesSomeCall || !profile.traits().buildsEngines()) {
                addChannelsLastInputs(judgement.flow(), findings);
            }
            Map<Operator, List<Site>> unbounded = new LinkedHashMap<>();
            collectUnboundedResults(judgement, unbounded);
            unbounded.forEach((operator, sites) -> findings.add(unboundedResult(operator, sites)));
            if (runtime.isTrimmed()) {
                addIncidentalKernels(judgement.flow(), profile, runtime, findings);
            }
        }
        return findings;
    }

    private static void addUnboundedInputs(Dataflow flow, DeviceRuntime runtime, List<Finding> findings) {
        List<String> inputs = new ArrayList<>();
        for (int input = 0; input < flow.inputCount(); input++) {
            if (hasUnboundedSize(flow.type(input), false)) {
                inputs.add(flow.name(input));
            }
        }
        if (inputs.isEmpty()) {
            return;
        }
        boolean blocks = runtime.unboundedSizes() == DeviceRuntime.UnboundedSizes.REFUSED;
        findings.add(new Finding(
                FindingKind.UNBOUNDED_SIZE,
                blocks ? Severity.BLOCKED : Severity.WARNING,
                INPUT,
                List.of(),
                List.of(),
                "A size of " + String.join(", ", inputs) + " has no upper bound, so "
                        + (blocks
                                ? "no memory can be planned for it."
                                : "memory is planned for the example input, and a larger one fails on the device."),
                List.of("Give the dimension a max, as in torch.export.Dim(\"batch\", max=8)."),
                List.of(new Occurrence("", null, inputs))));
    }

    /** Such a tensor keeps its order from call to call, where one that the program permutes is copied into the usual. */
    private static void addChannelsLastInputs(Dataflow flow, List<Finding> findings) {
        List<String> inputs = new ArrayList<>();
        for (int input = 0; input < flow.inputCount(); input++) {
            if (flow.type(input) instanceof ValueType.Tensor tensor
                    && tensor.order() == ValueType.Order.CHANNELS_LAST) {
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
                "It has a channels-last input or weight, " + inputs.get(0) + ", and many kernels refuse that order.",
                List.of("Export with contiguous inputs and weights, or run the .pte once."),
                List.of(new Occurrence("", null, inputs))));
    }

    /** Only the call that such a size starts at is to blame. */
    private static void collectUnboundedResults(Judgement judgement, Map<Operator, List<Site>> found) {
        Dataflow flow = judgement.flow();
        for (int index = 0; index < flow.sites().size(); index++) {
            Site site = flow.sites().get(index);
            if (judgement.outcome(index) == null) {
                continue;
            }
            boolean inherits = false;
            for (int[] argument : site.inputs()) {
                inherits |= dependsOnDataUnbounded(flow, argument);
            }
            if (!inherits && dependsOnDataUnbounded(flow, site.results())) {
                found.computeIfAbsent(site.form().operator(), unused -> new ArrayList<>())
                        .add(site);
            }
            for (Dataflow body : site.bodies()) {
                collectUnboundedResults(judgement.ofBody(body), found);
            }
        }
    }

    private static boolean dependsOnDataUnbounded(Dataflow flow, int[] values) {
        for (int value : values) {
            if (value >= 0 && hasUnboundedSize(flow.type(value), true)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasUnboundedSize(@Nullable ValueType type, boolean onlyFromData) {
        for (Size size : type instanceof ValueType.Tensor tensor ? tensor.sizes() : List.<Size>of()) {
            if (size instanceof Size.Symbolic symbolic
                    && (!onlyFromData || symbolic.hint() == null)
                    && size.range().max() == null) {
                return true;
            }
        }
        return false;
    }

    private static Finding unboundedResult(Operator operator, List<Site> sites) {
        return new Finding(
                FindingKind.UNBOUNDED_SIZE,
                Severity.BLOCKED,
                operator,
                List.of(operator),
                List.of(List.of(operator)),
                "The size of its result depends on data and has no upper bound, so no memory can be planned for it.",
                List.of(
                        "Bound the size in the model, as in torch._check(count <= 1000), and give every dynamic dimension a max."),
                Occurrences.of(sites));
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
