package dev.opcompat.report;

import java.util.List;

/**
 * What callers pass and get.
 *
 * @param inputs the user's values, flattened
 * @param outputs the user's values, flattened
 * @param inputStructure how the inputs nest, in Python's notation: {@code (batch={'a': batch_a}, scale)}
 * @param outputStructure how the outputs nest
 * @param mutations what a call changes in place
 */
public record CallSignature(
        List<ValueSpec> inputs,
        List<ValueSpec> outputs,
        String inputStructure,
        String outputStructure,
        List<Mutation> mutations) {

    public CallSignature {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        mutations = List.copyOf(mutations);
    }
}
