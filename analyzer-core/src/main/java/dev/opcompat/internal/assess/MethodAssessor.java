package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.DeviceRuntime;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.pte.Method;
import dev.opcompat.internal.pte.Method.KernelCall;
import dev.opcompat.internal.pte.Value;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SourceLine;
import dev.opcompat.report.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Checks that a runtime has every kernel and delegate that a method of a {@code .pte} calls. Nothing is forecast. */
public final class MethodAssessor {
    private final Profile profile;
    private final DeviceRuntime runtime;
    private final List<Finding> findings = new ArrayList<>();

    private MethodAssessor(Profile profile, DeviceRuntime runtime) {
        this.profile = profile;
        this.runtime = runtime;
    }

    /** One for each profile that has a runtime. */
    public static List<Assessment> assess(Method method, List<Profile> profiles) {
        List<Assessment> assessments = new ArrayList<>();
        for (Profile profile : profiles) {
            DeviceRuntime runtime = profile.runtime();
            if (runtime != null) {
                assessments.add(new MethodAssessor(profile, runtime).assess(method));
            }
        }
        return assessments;
    }

    private Assessment assess(Method method) {
        Map<Operator, List<Method.Delegate>> lacking = new LinkedHashMap<>();
        for (Method.Delegate part : method.delegates()) {
            if (!runtime.delegates().contains(part.backend())) {
                // Findings are filed by operator, and a delegate's name may be any text.
                String name = part.backend().isEmpty() ? "_" : part.backend().replaceAll("\\W", "_");
                lacking.computeIfAbsent(new Operator("delegate", name, "default"), unused -> new ArrayList<>())
                        .add(part);
            }
        }
        lacking.forEach(this::addMissingDelegate);
        Map<Operator, List<KernelCall>> byKernel = new LinkedHashMap<>();
        for (KernelCall call : method.kernelCalls()) {
            byKernel.computeIfAbsent(call.operator(), unused -> new ArrayList<>())
                    .add(call);
        }
        byKernel.forEach(this::check);
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        Verdict verdict = Verdict.RUNS;
        if (!findings.isEmpty()) {
            verdict = findings.get(0).severity() == Severity.BLOCKED ? Verdict.BLOCKED : Verdict.UNCERTAIN;
        }
        return new Assessment(profile.id(), profile.revision(), verdict, findings, List.of(), null);
    }

    private void addMissingDelegate(Operator name, List<Method.Delegate> parts) {
        String backend = parts.get(0).backend();
        List<String> advice = new ArrayList<>();
        bundledWith(other -> other.delegates().contains(backend))
                .ifPresent(id -> advice.add("If the app links it, check with " + id + "."));
        advice.add("Link that backend into the app, and name it under 'delegates' in a profile that extends "
                + profile.id() + ".");
        List<String> instructions =
                parts.stream().flatMap(part -> part.instructions().stream()).toList();
        add(
                FindingKind.NO_DELEGATE,
                name,
                "The runtime has no delegate " + Problems.quote(backend) + ", so the method fails to load.",
                advice,
                List.of(new Occurrence(
                        "",
                        null,
                        instructions.stream().map(MethodAssessor::nodeName).toList())));
    }

    private void check(Operator kernel, List<KernelCall> calls) {
        if (!runtime.has(kernel)) {
            List<String> advice = new ArrayList<>();
            if (runtime.leavesOut(kernel)) {
                advice.add("Select it in the build: 'oplist' writes the list for all of the app's .pte files.");
            } else {
                bundledWith(other -> other.has(kernel)).ifPresent(id -> advice.add(id + " has it."));
                advice.add("Link a kernel for it into the app, and name that under 'kernels' in a profile that extends "
                        + profile.id() + ".");
            }
            String reason = (runtime.leavesOut(kernel) ? "This build leaves out" : "The runtime does not have")
                    + " the kernel " + kernel.schemaName() + ", so the method fails to load.";
            add(FindingKind.NO_KERNEL, kernel, reason, advice, occurrences(calls));
            return;
        }
        Set<Integer> selected = runtime.dtypeCodes().get(kernel);
        if (selected == null) {
            return;
        }
        Set<String> others = new TreeSet<>();
        List<KernelCall> unselected = new ArrayList<>();
        for (KernelCall call : calls) {
            List<Value.Tensor> odd = call.tensors().stream()
                    .filter(tensor -> !selected.contains(tensor.type().code()))
                    .toList();
            odd.forEach(tensor -> others.add(tensor.type().name()));
            unselected.addAll(odd.isEmpty() ? List.of() : List.of(call));
        }
        if (!unselected.isEmpty()) {
            add(
                    FindingKind.DEPENDS_ON_DETAILS,
                    kernel,
                    "The kernel " + kernel.schemaName() + " is not selected for " + String.join(" or ", others)
                            + ", so it fails if the runtime was built with dtype selection.",
                    List.of(
                            "Write the list of selected operators again with 'oplist', from all of the app's .pte files."),
                    occurrences(unselected));
        }
    }

    private void add(FindingKind kind, Operator operator, String reason, List<String> advice, List<Occurrence> places) {
        boolean sure = kind != FindingKind.DEPENDS_ON_DETAILS;
        findings.add(new Finding(
                kind,
                sure ? Severity.BLOCKED : Severity.UNCERTAIN,
                operator,
                sure ? List.of(operator) : List.of(),
                List.of(List.of(operator)),
                reason,
                advice,
                places));
    }

    /** Of the same version if there is one, or else the newest. */
    private Optional<String> bundledWith(Predicate<DeviceRuntime> wanted) {
        String version = profile.id().substring(Math.max(0, profile.id().indexOf('@')));
        return BundledProfiles.ids().stream()
                .filter(id -> Optional.ofNullable(BundledProfiles.get(id).runtime())
                        .filter(wanted)
                        .isPresent())
                .min(Comparator.comparing(id -> !id.endsWith(version)));
    }

    static List<Occurrence> occurrences(List<KernelCall> calls) {
        Map<Optional<SourceLine>, List<String>> byLine = new LinkedHashMap<>();
        for (KernelCall call : calls) {
            byLine.computeIfAbsent(Optional.ofNullable(call.location().source()), unused -> new ArrayList<>())
                    .add(nodeName(call.instruction()));
        }
        List<Occurrence> occurrences = new ArrayList<>();
        byLine.forEach((line, nodes) -> occurrences.add(new Occurrence("", line.orElse(null), nodes)));
        return occurrences;
    }

    private static String nodeName(String instruction) {
        return "instruction " + instruction;
    }
}
