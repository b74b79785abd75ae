package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The kernels and delegates that are linked into an app, for a backend whose programs name them: ExecuTorch. A kernel
 * is named like an operator, as in {@code aten.add.out}.
 */
public final class DeviceRuntime {
    /** What becomes of a size that has no upper bound, as memory is planned ahead of time. */
    public enum UnboundedSizes {
        REFUSED,
        /** That of the example input is taken as the bound. One that depends on data is still refused. */
        AS_IN_EXAMPLE
    }

    /**
     * What a lowered call is written as.
     *
     * @param removable whether the call is often found to do nothing, and then needs no kernel
     */
    public record Need(Operator kernel, boolean removable) {}

    private final ProfileFile file;
    private final Set<Operator> kernels;
    private final Set<String> delegates;
    private final Map<Operator, Set<Integer>> dtypeCodes;
    private final boolean trimmed;

    private DeviceRuntime(
            ProfileFile file,
            Set<Operator> kernels,
            Set<String> delegates,
            Map<Operator, Set<Integer>> dtypeCodes,
            boolean trimmed) {
        this.trimmed = trimmed;
        this.file = file;
        this.kernels = Set.copyOf(kernels);
        this.delegates = Set.copyOf(delegates);
        this.dtypeCodes = Map.copyOf(dtypeCodes);
    }

    /** Null if the backend has none. */
    static @Nullable DeviceRuntime recordedIn(ProfileFile file) {
        if (!file.header().has("runtime")) {
            return null;
        }
        Entry runtime = file.header().entry("runtime");
        Set<String> delegates = new HashSet<>(runtime.list("delegates", String.class));
        return new DeviceRuntime(file, new HashSet<>(runtime.operators("kernels")), delegates, Map.of(), false);
    }

    /** The same version, built otherwise. */
    DeviceRuntime with(
            Set<Operator> otherKernels, Set<String> otherDelegates, Map<Operator, Set<Integer>> otherDtypeCodes) {
        return new DeviceRuntime(
                file, otherKernels, otherDelegates, otherDtypeCodes, trimmed || !otherKernels.containsAll(kernels));
    }

    public boolean has(Operator kernel) {
        return kernels.contains(kernel) || isPrimitive(kernel);
    }

    /** Arithmetic on sizes and the like, which every build has, and no list of selected operators takes away. */
    public boolean isPrimitive(Operator kernel) {
        return file.header().entry("runtime").list("primitives").contains(kernel.toString());
    }

    /** Whether the stock runtime of this version has the kernel, and this one does not. */
    public boolean leavesOut(Operator kernel) {
        return !has(kernel) && file.header().entry("runtime").list("kernels").contains(kernel.toString());
    }

    /** Whether it lacks any kernel of the stock runtime. */
    public boolean isTrimmed() {
        return trimmed;
    }

    Set<Operator> kernels() {
        return kernels;
    }

    public SortedSet<String> delegates() {
        return Collections.unmodifiableSortedSet(new TreeSet<>(delegates));
    }

    /** For each kernel that a list selects for some dtypes only: ExecuTorch's numbers of those. */
    public Map<Operator, Set<Integer>> dtypeCodes() {
        return dtypeCodes;
    }

    public UnboundedSizes unboundedSizes() {
        boolean refused =
                file.header().entry("runtime").text("unboundedSizes", "").equals("refused");
        return refused ? UnboundedSizes.REFUSED : UnboundedSizes.AS_IN_EXAMPLE;
    }

    /** Null if the operator computes nothing when the program runs, or has no out variant that anyone knows of. */
    public @Nullable Need needOf(Operator lowered) {
        Entry entry = file.find(lowered.toString());
        if (entry != null && entry.has("kernel")) {
            return new Need(Operator.parse(entry.text("kernel", "")), entry.flag("removable"));
        }
        if (lowered.overload().isEmpty() || List.of("aten", "prims").contains(lowered.namespace())) {
            return null;
        }
        // Of a custom operator only the name is known, and out variants follow these conventions.
        String overload = lowered.overload();
        for (String out : List.of(overload + "_out", "out_" + overload, "out", overload)) {
            Operator kernel = new Operator(lowered.namespace(), lowered.name(), out);
            if (kernels.contains(kernel)) {
                return new Need(kernel, false);
            }
        }
        return new Need(
                new Operator(
                        lowered.namespace(), lowered.name(), overload.equals("default") ? "out" : overload + "_out"),
                false);
    }

    /** The kernel that casts the operands of this lowered operator to one dtype; null if it takes them as they are. */
    public @Nullable Operator castFor(Operator lowered) {
        Entry runtime = file.header().entry("runtime");
        return runtime.list("castsOperandsOf").contains(lowered.toString())
                ? Operator.parse(runtime.text("cast", ""))
                : null;
    }

    /** The kernel that writes a changed buffer or input back. */
    public Operator writeBack() {
        return Operator.parse(file.header().entry("runtime").text("writeBack", ""));
    }
}
