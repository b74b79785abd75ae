package dev.opcompat.internal.program;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the main graph's placeholders and results mean.
 *
 * @param inputStructure how the user's inputs nest: a pair of the positional and the keyword arguments
 * @param outputStructure how the user's outputs nest
 * @param argumentNames of {@code forward}; empty in old files
 * @param storage by weight name; empty if the file does not tell
 */
public record Signature(
        List<Input> inputs,
        List<Output> outputs,
        @Nullable Structure inputStructure,
        @Nullable Structure outputStructure,
        List<String> argumentNames,
        Map<String, Stored> storage) {

    public Signature {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        argumentNames = List.copyOf(argumentNames);
        storage = Map.copyOf(storage);
    }

    /**
     * How the file holds a weight.
     *
     * @param tie a key that tied weights share; null if the file does not tell
     * @param pickledBytes the size of its pickle if it is a tensor subclass, such as a weight that torchao has quantized.
     *     The dtype and shape that such a weight shows say nothing of what it holds.
     */
    public record Stored(@Nullable String tie, @Nullable Long pickledBytes) {}

    /** Who supplies a placeholder. */
    public enum InputRole {
        USER,
        PARAMETER,
        BUFFER,
        /** A plain tensor attribute or a tensor literal. */
        CONSTANT,
        OBJECT,
        /** Orders side effects. */
        TOKEN,
        UNKNOWN;

        /** Whether it is a tensor stored with the program. */
        public boolean isWeight() {
            return this == PARAMETER || this == BUFFER || this == CONSTANT;
        }
    }

    /** Where a result goes. */
    public enum OutputRole {
        USER,
        LOSS,
        GRADIENT,
        BUFFER_MUTATION,
        PARAMETER_MUTATION,
        INPUT_MUTATION,
        TOKEN,
        UNKNOWN
    }

    /**
     * One placeholder.
     *
     * @param name the placeholder's name, which is its value's name
     * @param argument a {@link Argument.Value}, or the constant that export fixed
     * @param target the attribute's path, such as {@code fc.weight}; for a user input, its name
     */
    public record Input(InputRole role, String name, Argument argument, String target) {}

    /**
     * One result.
     *
     * @param target what it mutates or is the gradient of; otherwise empty
     */
    public record Output(OutputRole role, Argument argument, String target) {}

    /** The value names of all parameters, buffers and constants. Built on each call. */
    public Set<String> weightValues() {
        Set<String> names = new LinkedHashSet<>();
        for (Input input : inputs) {
            if (input.role().isWeight()) {
                names.add(input.name());
            }
        }
        return names;
    }

    /** The value names of the inputs and weights that an output is written back to. */
    public Set<String> changedValues() {
        Set<String> userInputs = new HashSet<>();
        Set<String> weights = new HashSet<>();
        for (Output output : outputs) {
            switch (output.role()) {
                case INPUT_MUTATION -> userInputs.add(output.target());
                case BUFFER_MUTATION, PARAMETER_MUTATION -> weights.add(output.target());
                default -> {}
            }
        }
        Set<String> names = new HashSet<>();
        for (Input input : inputs) {
            if ((input.role().isWeight() ? weights : userInputs).contains(input.target())) {
                names.add(input.name());
            }
        }
        return names;
    }

    public List<Input> userInputs() {
        return inputs.stream().filter(input -> input.role() == InputRole.USER).toList();
    }

    public List<Output> userOutputs() {
        return outputs.stream()
                .filter(output -> output.role() == OutputRole.USER)
                .toList();
    }
}
