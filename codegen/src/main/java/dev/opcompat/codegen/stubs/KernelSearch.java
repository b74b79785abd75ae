package dev.opcompat.codegen.stubs;

import dev.opcompat.Operator;
import dev.opcompat.codegen.stubs.Backend.Derived;
import dev.opcompat.codegen.stubs.CompositeCalls.Callee;
import dev.opcompat.codegen.stubs.NeededKernels.Need;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Schema.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Follows programs' calls as the dispatcher would, down to the operators for which the backend has no kernel. */
final class KernelSearch {
    /** Backends whose tensors have no views. They do not get the kernels that alias or mutate on the inside. */
    private static final Set<String> FUNCTIONAL_BACKENDS = Set.of("XLA", "Lazy");

    private static final Operator EMPTY = Operator.aten("empty.memory_format");
    private static final int FUNCTIONAL_VARIANT = 0;
    private static final int OUT_VARIANT = 1;

    private final Backend backend;
    private final Catalog catalog;
    private final Set<Operator> kernels = new HashSet<>();
    private final Map<Operator, Derived> derived = new HashMap<>();
    private final SortedSet<String> notFollowed = new TreeSet<>();

    KernelSearch(Backend backend, Catalog catalog) {
        this.backend = backend;
        this.catalog = catalog;
        for (Backend.Table table : backend.tables()) {
            kernels.addAll(table.kernels().keySet());
            derived.putAll(table.derived());
        }
    }

    NeededKernels neededFor(Map<Operator, Integer> calls) {
        Map<String, Need> certain = new TreeMap<>();
        Map<String, Need> possible = new TreeMap<>();
        List<String> outsideCatalog = new ArrayList<>();
        for (Map.Entry<Operator, Integer> call : calls.entrySet()) {
            Operator called = call.getKey();
            if (!called.namespace().equals("aten") || catalog.find(called).isEmpty()) {
                outsideCatalog.add(called.schemaName());
                continue;
            }
            Walk walk = new Walk();
            walk.visit(called, true);
            walk.lacking.forEach((kernel, always) -> (always ? certain : possible)
                    .merge(
                            kernel,
                            new Need(kernel, call.getValue(), List.of(called.torchgenName())),
                            KernelSearch::sum));
        }
        possible.keySet().removeAll(certain.keySet());
        return new NeededKernels(
                backend.key(),
                mostUsedFirst(certain),
                mostUsedFirst(possible),
                List.copyOf(notFollowed),
                outsideCatalog);
    }

    private static Need sum(Need first, Need second) {
        List<String> callers = new ArrayList<>(first.calledAs());
        callers.addAll(second.calledAs());
        return new Need(first.operator(), first.calls() + second.calls(), callers);
    }

    private static List<Need> mostUsedFirst(Map<String, Need> needs) {
        List<Need> sorted = new ArrayList<>(needs.values());
        sorted.sort(Comparator.comparingInt(Need::calls).reversed());
        return sorted;
    }

    /** What one call of a program reaches. In both maps, true means "whatever the arguments". */
    private final class Walk {
        final Map<String, Boolean> lacking = new HashMap<>();
        private final Map<Operator, Boolean> visited = new HashMap<>();

        void visit(Operator operator, boolean always) {
            Boolean earlier = visited.get(operator);
            Optional<CatalogEntry> entry = catalog.find(operator);
            if ((earlier != null && (earlier || !always)) || entry.isEmpty() || kernels.contains(operator)) {
                return;
            }
            visited.put(operator, always);
            if (derived.containsKey(operator)) {
                visitCopies(entry.get().schema(), always);
            } else if (reachesADevice(entry.get().schema())) {
                visitUnregistered(entry.get(), always);
            }
        }

        private void visitUnregistered(CatalogEntry entry, boolean always) {
            boolean hasViews = !FUNCTIONAL_BACKENDS.contains(backend.key());
            if (isComposite(entry, hasViews)) {
                Optional<List<Callee>> callees = CompositeCalls.of(entry);
                if (callees.isEmpty()) {
                    notFollowed.add(entry.schema().torchgenName());
                }
                callees.orElse(List.of()).forEach(callee -> visit(callee.operator(), always && callee.always()));
            } else if (entry.has(Trait.DELEGATES) && hasViews && !entry.group().isEmpty() && usesOutKernel(entry)) {
                visit(entry.group().get(OUT_VARIANT), always);
                if (entry.schema().kind() == Kind.FUNCTIONAL) {
                    visit(EMPTY, always);
                }
            } else if (canBeDerived(entry, hasViews)) {
                visit(entry.group().get(FUNCTIONAL_VARIANT), always);
                visitCopies(entry.schema(), always);
            } else {
                lacking.merge(entry.schema().torchgenName(), always, Boolean::logicalOr);
            }
        }

        private void visitCopies(Schema derivedVariant, boolean always) {
            for (Schema.Argument argument : derivedVariant.arguments()) {
                if (argument.type().isMutable()) {
                    visit(Operator.aten(DerivedWrapper.copyOperator(argument)), always);
                }
            }
        }
    }

    private boolean usesOutKernel(CatalogEntry structured) {
        return backend.outIsPrimary() || kernels.contains(structured.group().get(OUT_VARIANT));
    }

    /** Whether listing the functional variant, as this backend prefers to, would serve this operator too. */
    private boolean canBeDerived(CatalogEntry entry, boolean hasViews) {
        if (backend.outIsPrimary() || entry.group().isEmpty() || entry.schema().kind() == Kind.FUNCTIONAL) {
            return false;
        }
        // A composite functional variant is written in terms of this very operator.
        return !isComposite(catalog.find(entry.group().get(FUNCTIONAL_VARIANT)).orElseThrow(), hasViews);
    }

    private static boolean isComposite(CatalogEntry entry, boolean hasViews) {
        // These are declared composite, but their one kernel only says that the backend must override it.
        if (entry.schema().name().endsWith("_overrideable")) {
            return false;
        }
        return entry.isCompositeImplicit()
                || entry.isCompositeExplicit()
                || (hasViews && entry.isCompositeNonFunctional());
    }

    private static boolean reachesADevice(Schema schema) {
        return schema.arguments().stream()
                .anyMatch(argument -> argument.type().holdsTensors()
                        || argument.type().base().name().equals("Device"));
    }
}
