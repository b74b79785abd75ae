package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The kernels and delegates that are linked into an app, for a backend whose programs name them. A kernel is named like
 * an operator, as in {@code aten.add.out}.
 *
 * @param stockKernels those of the published runtime of this version
 * @param primitives arithmetic on sizes and the like, which no list of selected operators takes away
 * @param dtypeCodes for each kernel that a list selects for some dtypes only: the runtime's numbers of those
 */
public record DeviceRuntime(
        Set<Operator> stockKernels,
        Set<Operator> primitives,
        Set<Operator> kernels,
        SortedSet<String> delegates,
        Map<Operator, Set<Integer>> dtypeCodes) {

    static DeviceRuntime stock(Map<String, List<String>> recorded) {
        Set<Operator> kernels = operators(recorded.getOrDefault("kernels", List.of()));
        SortedSet<String> delegates = new TreeSet<>(recorded.getOrDefault("delegates", List.of()));
        return new DeviceRuntime(
                kernels, operators(recorded.getOrDefault("primitives", List.of())), kernels, delegates, Map.of());
    }

    private static Set<Operator> operators(List<String> names) {
        return names.stream().map(Operator::parse).collect(Collectors.toUnmodifiableSet());
    }

    /** The same version, built otherwise. */
    DeviceRuntime with(Set<Operator> otherKernels, Set<String> otherDelegates, Map<Operator, Set<Integer>> otherCodes) {
        return new DeviceRuntime(
                stockKernels,
                primitives,
                Set.copyOf(otherKernels),
                new TreeSet<>(otherDelegates),
                Map.copyOf(otherCodes));
    }

    public boolean has(Operator kernel) {
        return kernels.contains(kernel) || primitives.contains(kernel);
    }

    /** Whether the stock runtime has the kernel, and this one does not. */
    boolean leavesOut(Operator kernel) {
        return !has(kernel) && stockKernels.contains(kernel);
    }
}
