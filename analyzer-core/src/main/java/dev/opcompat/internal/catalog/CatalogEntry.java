package dev.opcompat.internal.catalog;

import dev.opcompat.Operator;
import java.util.List;

/**
 * What PyTorch declares about one operator. Tags, variants and dispatch keys are sorted.
 *
 * @param tags such as {@code core}, {@code pointwise}, {@code view_copy}; {@code generated} if torchgen derived it
 * @param variants {@code function}, {@code method} or both
 * @param dispatchKeys the keys that name a kernel for it. One that {@link Trait#DELEGATES} also runs wherever its out
 *     variant does.
 * @param group all variants of the operation, in the order functional, out, in-place, mutable, this one included; empty
 *     unless there is both a functional and an out variant
 */
public record CatalogEntry(
        Schema schema,
        List<String> tags,
        List<String> variants,
        List<String> dispatchKeys,
        List<Trait> traits,
        List<Operator> group) {

    /** A yes-or-no fact that most operators lack. */
    public enum Trait {
        /** An out variant whose shape logic all backends share. */
        STRUCTURED("structured"),
        /** A functional or in-place variant that is implemented by its group's structured out variant. */
        DELEGATES("delegates"),
        /** C++ takes and returns its mutable tensors by const reference. */
        CONST_REF("const-ref"),
        /** Runs without switching to its arguments' device. */
        NO_DEVICE_GUARD("no-guard"),
        /** Takes tensors on different devices. */
        NO_DEVICE_CHECK("no-check"),
        /** PyTorch registers its kernel by hand, for every backend. */
        MANUAL_REGISTRATION("manual"),
        /** A prims operator that {@code torch._prims} does not export. */
        HIDDEN("hidden");

        private final String recordedAs;

        Trait(String recordedAs) {
            this.recordedAs = recordedAs;
        }

        static Trait recordedAs(String word) {
            for (Trait trait : values()) {
                if (trait.recordedAs.equals(word)) {
                    return trait;
                }
            }
            throw new IllegalArgumentException("Unknown trait in the operator catalog: " + word);
        }
    }

    public CatalogEntry {
        tags = List.copyOf(tags);
        variants = List.copyOf(variants);
        dispatchKeys = List.copyOf(dispatchKeys);
        traits = List.copyOf(traits);
        group = List.copyOf(group);
    }

    public Operator operator() {
        return schema.operator();
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether it belongs to the Core ATen operator set. */
    public boolean isCore() {
        return tags.contains("core");
    }

    /** Whether it is any variant of a structured operation. */
    public boolean isStructured() {
        return has(Trait.STRUCTURED) || has(Trait.DELEGATES);
    }

    /** Whether it is written in terms of other operators, above autograd, so that export may decompose it. */
    public boolean isCompositeImplicit() {
        return dispatchKeys.contains("CompositeImplicitAutograd");
    }

    /** Whether it has one kernel for all backends, below autograd. That kernel may call other operators. */
    public boolean isCompositeExplicit() {
        return dispatchKeys.contains("CompositeExplicitAutograd");
    }

    /** As {@link #isCompositeExplicit}, but the kernel mutates or aliases, so XLA and Lazy do not get it. */
    public boolean isCompositeNonFunctional() {
        return dispatchKeys.contains("CompositeExplicitAutogradNonFunctional");
    }
}
