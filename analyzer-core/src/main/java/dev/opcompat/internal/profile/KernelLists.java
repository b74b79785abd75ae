package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.io.Checksums;
import java.util.List;
import java.util.Set;

/**
 * A backend that registers kernels with PyTorch's dispatcher, as a torchgen backend file lists them. Composite operators
 * need no kernel of its own.
 *
 * @param dispatchKey such as {@code XLA} or {@code PrivateUse1}
 * @param outAsPrimary whether a functional kernel serves only itself, and not its out and in-place variants too
 */
record KernelLists(String dispatchKey, boolean outAsPrimary, Set<Operator> named) implements ListedStages.Listing {

    /** The dispatcher runs these in Python, whatever the backend. */
    static final List<String> PYTHON = List.of("builtins", "higher_order", "math", "operator", "torch");

    /** These see no aliasing: they get each view as a copy, and none of the composite kernels that mutate. */
    private static final List<String> FUNCTIONAL_KEYS = List.of("XLA", "Lazy");

    /** A user's. */
    Profile profile(String id, String ownRevision, Traits traits) {
        Profile composite = BundledProfiles.composite();
        return ListedStages.profile(composite, traits, this, ListedStages.Decomposition.COMPOSITE, true)
                .named(id, Checksums.of(ownRevision + composite.revision()), traits.title());
    }

    @Override
    public boolean takes(Operator operator) {
        return named.contains(operator)
                || PYTHON.contains(operator.namespace())
                || Semantics.of(operator).bookkeeping()
                || needsNoKernel(operator);
    }

    private boolean needsNoKernel(Operator operator) {
        CatalogEntry entry = Catalog.bundled().find(operator).orElse(null);
        if (entry == null) {
            return false;
        }
        boolean functionalizes = FUNCTIONAL_KEYS.contains(dispatchKey);
        if (functionalizes && named.contains(new Operator("aten", operator.name() + "_copy", operator.overload()))) {
            return true;
        }
        List<Operator> group = entry.group();
        if (!group.isEmpty() && !outAsPrimary && named.contains(group.get(0))) {
            return true;
        }
        if (entry.has(CatalogEntry.Trait.DELEGATES)) {
            return (outAsPrimary || !functionalizes) && named.contains(group.get(1));
        }
        return entry.isCompositeExplicit() || (entry.isCompositeNonFunctional() && !functionalizes);
    }
}
