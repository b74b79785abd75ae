package dev.opcompat.internal.profile;

import java.util.List;
import java.util.Map;

/**
 * What holds for a backend as a whole.
 *
 * @param title its name for people
 * @param blocks whether an operator that it does not take stops the program; otherwise that operator falls back
 * @param fallsBackTo where such an operator then runs
 * @param foldsConstants whether calls on weights alone are computed before any converter is looked for
 * @param keepsSideEffects whether a call that only asserts or draws random numbers keeps its operands in the graph
 * @param feedsByName whether an app passes inputs and fetches outputs by their names, rather than by position
 * @param takesNamespaces namespaces, such as {@code operator}, whose every member it takes
 * @param refusedOutputs the kinds of Python constant that a program must not return
 * @param brokenByAttention which of {@code view} and {@code reshape} fail, as it lays attention's result out anew
 * @param noConverter how to say of an operator that the backend lacks it
 * @param customOperators advice on making the backend take one; may be empty
 * @param partitioner how it groups calls into engines, {@code fast} or {@code global}; empty if it builds none
 * @param minBlockSize the fewest calls that it builds an engine for
 * @param recordedWith package versions by name
 */
public record Traits(
        String title,
        boolean blocks,
        String fallsBackTo,
        boolean foldsConstants,
        boolean keepsSideEffects,
        boolean feedsByName,
        List<String> takesNamespaces,
        List<String> refusedOutputs,
        List<String> brokenByAttention,
        String noConverter,
        String customOperators,
        String partitioner,
        int minBlockSize,
        Map<String, String> recordedWith) {

    public boolean buildsEngines() {
        return !partitioner.isEmpty();
    }

    /** The same backend under another name and policy. */
    Traits derived(String otherTitle, boolean otherBlocks) {
        return new Traits(
                otherTitle,
                otherBlocks,
                fallsBackTo,
                foldsConstants,
                keepsSideEffects,
                feedsByName,
                takesNamespaces,
                refusedOutputs,
                brokenByAttention,
                noConverter,
                customOperators,
                partitioner,
                minBlockSize,
                recordedWith);
    }
}
