package dev.opcompat.codegen.oplist;

import dev.opcompat.internal.text.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a build must keep for some models. Each kind of input has a reader that fills one for its model;
 * {@link #include} adds them up. Everything is sorted, so the order of the models does not show in the output.
 */
final class Selection {
    static final String ROOTS_ONLY =
            "For some models this lists root operators only: add the operators that those call, or the runtime lacks them.";

    /**
     * How models use one operator.
     *
     * @param root called by a model itself, not just by other operators
     * @param allOverloadsAt where a model asks for every overload of it
     * @param debugInfo absent, which differs from empty in the output, unless some model gives it
     */
    record Use(
            boolean root,
            boolean training,
            Optional<Location> allOverloadsAt,
            Optional<List<String>> debugInfo,
            List<String> models) {

        /** One overload, with no debug info. */
        static Use byModel(String model, boolean root, boolean training) {
            return new Use(root, training, Optional.empty(), Optional.empty(), List.of(model));
        }

        Use or(Use other) {
            return new Use(
                    root || other.root,
                    training || other.training,
                    allOverloadsAt.isPresent() ? allOverloadsAt : other.allOverloadsAt,
                    union(debugInfo, other.debugInfo),
                    union(models, other.models));
        }
    }

    final SortedMap<String, Use> operators = new TreeMap<>();
    /** ATen's dtypes, by kernel tag. */
    final SortedMap<String, SortedSet<String>> kernelDtypes = new TreeMap<>();
    /** ExecuTorch's kernel keys, by operator. */
    final SortedMap<String, SortedSet<String>> kernelKeys = new TreeMap<>();

    final SortedSet<String> customClasses = new TreeSet<>();
    final SortedSet<String> buildFeatures = new TreeSet<>();
    final SortedSet<String> modelHashes = new TreeSet<>();
    /** What readers of the output must know of its limits. These go into comments, so they hold no user's text. */
    final SortedSet<String> caveats = new TreeSet<>();

    Optional<List<String>> debugInfo = Optional.empty();
    boolean allOperators;
    /** Keeps every dtype, custom class and build feature. */
    boolean allNonOperators;

    void add(String operator, Use use) {
        Use earlier = operators.get(operator);
        operators.put(operator, earlier == null ? use : earlier.or(use));
    }

    void addKernelDtypes(String tag, Collection<String> dtypes) {
        kernelDtypes.computeIfAbsent(tag, unused -> new TreeSet<>()).addAll(dtypes);
    }

    void addKernelKeys(String operator, Collection<String> keys) {
        kernelKeys.computeIfAbsent(operator, unused -> new TreeSet<>()).addAll(keys);
    }

    /** Adds another model's needs to these. */
    void include(Selection other) {
        for (Map.Entry<String, Use> entry : other.operators.entrySet()) {
            add(entry.getKey(), entry.getValue());
        }
        other.kernelDtypes.forEach(this::addKernelDtypes);
        other.kernelKeys.forEach(this::addKernelKeys);
        customClasses.addAll(other.customClasses);
        buildFeatures.addAll(other.buildFeatures);
        modelHashes.addAll(other.modelHashes);
        caveats.addAll(other.caveats);
        debugInfo = union(debugInfo, other.debugInfo);
        allOperators |= other.allOperators;
        allNonOperators |= other.allNonOperators;
    }

    private static Optional<List<String>> union(Optional<List<String>> first, Optional<List<String>> second) {
        return first.isEmpty() && second.isEmpty()
                ? first
                : Optional.of(union(first.orElse(List.of()), second.orElse(List.of())));
    }

    private static List<String> union(List<String> first, List<String> second) {
        LinkedHashSet<String> union = new LinkedHashSet<>(first);
        union.addAll(second);
        return new ArrayList<>(union);
    }
}
