package dev.opcompat.codegen.oplist;

import dev.opcompat.internal.text.Location;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a build must keep for some models. Each kind of input has a reader that fills one for its model;
 * {@link #union} adds them up. Everything is sorted, so the order of the models does not show in the output.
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

        static Use union(List<Use> uses) {
            if (uses.size() == 1) {
                return uses.get(0);
            }
            boolean root = false;
            boolean training = false;
            Optional<Location> allOverloadsAt = Optional.empty();
            List<Optional<List<String>>> notes = new ArrayList<>();
            Set<String> models = new LinkedHashSet<>();
            for (Use use : uses) {
                root |= use.root;
                training |= use.training;
                allOverloadsAt = allOverloadsAt.isPresent() ? allOverloadsAt : use.allOverloadsAt;
                notes.add(use.debugInfo);
                models.addAll(use.models);
            }
            return new Use(root, training, allOverloadsAt, unionOfNotes(notes), List.copyOf(models));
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
        operators.put(operator, earlier == null ? use : Use.union(List.of(earlier, use)));
    }

    void addKernelDtypes(String tag, Collection<String> dtypes) {
        kernelDtypes.computeIfAbsent(tag, unused -> new TreeSet<>()).addAll(dtypes);
    }

    void addKernelKeys(String operator, Collection<String> keys) {
        kernelKeys.computeIfAbsent(operator, unused -> new TreeSet<>()).addAll(keys);
    }

    /** The needs of all models. Lists are joined once, at the end: joining them model by model is quadratic. */
    static Selection union(List<Selection> models) {
        if (models.size() == 1) {
            return models.get(0);
        }
        Selection all = new Selection();
        Map<String, List<Use>> uses = new HashMap<>();
        List<Optional<List<String>>> notes = new ArrayList<>();
        for (Selection model : models) {
            for (Map.Entry<String, Use> entry : model.operators.entrySet()) {
                uses.computeIfAbsent(entry.getKey(), unused -> new ArrayList<>())
                        .add(entry.getValue());
            }
            notes.add(model.debugInfo);
            model.kernelDtypes.forEach(all::addKernelDtypes);
            model.kernelKeys.forEach(all::addKernelKeys);
            all.customClasses.addAll(model.customClasses);
            all.buildFeatures.addAll(model.buildFeatures);
            all.modelHashes.addAll(model.modelHashes);
            all.caveats.addAll(model.caveats);
            all.allOperators |= model.allOperators;
            all.allNonOperators |= model.allNonOperators;
        }
        uses.forEach((operator, each) -> all.operators.put(operator, Use.union(each)));
        all.debugInfo = unionOfNotes(notes);
        return all;
    }

    private static Optional<List<String>> unionOfNotes(List<Optional<List<String>>> lists) {
        Set<String> union = new LinkedHashSet<>();
        boolean given = false;
        for (Optional<List<String>> notes : lists) {
            given |= notes.isPresent();
            union.addAll(notes.orElse(List.of()));
        }
        return given ? Optional.of(List.copyOf(union)) : Optional.empty();
    }
}
