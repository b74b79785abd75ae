package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a diff and a gate need to know of one program: either side of a {@link Comparison}. It comes from a program or
 * from a snapshot file, and holds no node's name, except where callers depend on it.
 *
 * @param file the program or snapshot file that it was read from
 * @param name as in {@link ProgramReport#name}
 * @param operators calls per operator, nested graphs included, sorted by name
 * @param warnings findings that hold on every backend
 */
public record Snapshot(
        String file,
        String name,
        List<Value> inputs,
        List<Value> outputs,
        Weights.Tally parameters,
        Weights.Tally buffers,
        Weights.Tally constants,
        Map<Operator, Integer> operators,
        List<Entry> warnings,
        List<OnBackend> backends) {

    public Snapshot {
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
        operators = Collections.unmodifiableMap(new TreeMap<>(operators));
        warnings = List.copyOf(warnings);
        backends = List.copyOf(backends);
    }

    /** The size of parameters, buffers and constants together. */
    public long totalBytes() {
        return Math.addExact(parameters.totalBytes(), Math.addExact(buffers.totalBytes(), constants.totalBytes()));
    }

    /**
     * An input or output. Symbols are numbered in order of appearance, whatever PyTorch called them.
     *
     * @param path as in {@link ValueSpec#path}
     * @param position its place among the arguments, if callers pass it by position, and for a {@code .pte} among all
     *     inputs or outputs; otherwise null
     * @param dtype a tensor's element type; otherwise null
     * @param shape a tensor's sizes, or a symbolic scalar's one value
     * @param constant a constant, as a Python literal; otherwise null
     * @param mutated whether a call changes it in place
     * @param name as in {@link ValueSpec#name}; null unless a backend feeds values by name, and in a snapshot of format 1
     */
    public record Value(
            String path,
            @Nullable Integer position,
            ValueSpec.Kind kind,
            @Nullable String dtype,
            List<Dimension> shape,
            @Nullable String constant,
            boolean mutated,
            @Nullable String name) {

        public Value {
            shape = List.copyOf(shape);
        }

        /** With no name. */
        public Value(
                String path,
                @Nullable Integer position,
                ValueSpec.Kind kind,
                @Nullable String dtype,
                List<Dimension> shape,
                @Nullable String constant,
                boolean mutated) {
            this(path, position, kind, dtype, shape, constant, mutated, null);
        }

        /** In short: {@code float32[s0, 3]}, {@code symInt 2*s0} or {@code 'fast'}. */
        public String summary() {
            if (dtype != null) {
                return dtype + shape;
            }
            StringJoiner words = new StringJoiner(" ").add(constant == null ? kind.id() : constant);
            shape.forEach(value -> words.add(value.toString()));
            return words.toString();
        }
    }

    /**
     * A finding in brief.
     *
     * @param detail its reason and source lines; null if it comes from a snapshot file, or is {@link FindingKind#NOT_DELEGATED}
     */
    public record Entry(
            FindingKind kind,
            Operator operator,
            Severity severity,
            int calls,
            @Nullable Finding detail) {

        /** As {@link Finding#id}. */
        public String id() {
            return kind.id() + ":" + operator;
        }
    }

    /**
     * An {@link Assessment} in brief.
     *
     * @param split null unless the backend divides a program into engines
     */
    public record OnBackend(
            String backend,
            String revision,
            Verdict verdict,
            List<Entry> findings,
            @Nullable Split split) {

        public OnBackend {
            findings = List.copyOf(findings);
        }
    }

    /**
     * How many engines a backend builds, and how many of the lowered calls it supports. In a {@code .pte}, each delegated
     * part is one engine and one supported call.
     */
    public record Split(int engines, int supportedCalls, int totalCalls) {
        /** From 0 to 1. A program with no calls is wholly covered. */
        public double coverage() {
            return totalCalls == 0 ? 1 : (double) supportedCalls / totalCalls;
        }
    }
}
