package dev.opcompat.report;

import dev.opcompat.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls that run together: in one engine, or between engines. */
public sealed interface Segment {
    /** As Torch-TensorRT names the submodule, such as {@code _run_on_acc_0}. */
    String name();

    int operatorCount();

    /**
     * Calls that the backend compiles together.
     *
     * @param nodes in execution order. A call made by lowering is named after the saved one, as in {@code linear/2}.
     * @param inputs what it reads from outside, weights aside
     * @param outputs what it computes for others
     */
    record Engine(String name, List<String> nodes, List<Crossing> inputs, List<Crossing> outputs) implements Segment {
        public Engine {
            nodes = List.copyOf(nodes);
            inputs = List.copyOf(inputs);
            outputs = List.copyOf(outputs);
        }

        @Override
        public int operatorCount() {
            return nodes.size();
        }

        public Bytes inputBytes() {
            return inputs.stream().map(Crossing::bytes).reduce(Bytes.NONE, Bytes::plus);
        }

        public Bytes outputBytes() {
            return outputs.stream().map(Crossing::bytes).reduce(Bytes.NONE, Bytes::plus);
        }
    }

    /** Calls that are left to PyTorch, or to whatever the backend falls back to. */
    record Fallback(String name, List<Call> nodes) implements Segment {
        public Fallback {
            nodes = List.copyOf(nodes);
        }

        @Override
        public int operatorCount() {
            return nodes.size();
        }
    }

    /**
     * One call outside every engine.
     *
     * @param operator after lowering
     * @param savedOperator the one in the file that it comes from
     * @param reason a sentence
     * @param module the module's path, such as {@code layers.0.attn}; empty for the root
     * @param source the user's line; null if the file records none
     */
    record Call(
            String name,
            Operator operator,
            Operator savedOperator,
            Cause cause,
            String reason,
            String module,
            @Nullable SourceLine source) {}

    /** Why a call is in no engine. */
    enum Cause {
        NO_CONVERTER("no-converter", "no converter"),
        CONDITION_NOT_MET("condition-not-met", "condition not met"),
        DYNAMIC_SHAPE("dynamic-shape", "dynamic shape"),
        EXCLUDED("excluded", "excluded"),
        /** The profile does not know what becomes of it, so it is taken to fall back. */
        UNRECORDED("unrecorded", "not recorded"),
        /** The backend raises an error on it. */
        FAILS("fails", "backend fails"),
        /** It is supported, but its block is under the minimum size. */
        BLOCK_TOO_SMALL("block-too-small", "block too small");

        private final String id;
        private final String label;

        Cause(String id, String label) {
            this.id = id;
            this.label = label;
        }

        /** The spelling in JSON. */
        public String id() {
            return id;
        }

        /** A few words for a table. */
        public String label() {
            return label;
        }
    }

    /**
     * A value that enters or leaves an engine.
     *
     * @param value with no dtype if a lowering makes it, since the file does not describe it then
     * @param from the name of the segment that computes it; empty for an input of the program
     */
    record Crossing(ValueSpec value, String from, Bytes bytes) {}

    /**
     * A size in memory, over all the values that dynamic sizes can take.
     *
     * @param max null if there is no bound, or if a shape is not known
     */
    record Bytes(long min, @Nullable Long max) {
        private static final Bytes NONE = new Bytes(0, 0L);

        private Bytes plus(Bytes other) {
            Long most = max == null || other.max == null || max + other.max < 0 ? null : Long.valueOf(max + other.max);
            return new Bytes(min + other.min < 0 ? Long.MAX_VALUE : min + other.min, most);
        }

        public boolean isExact() {
            return max != null && max == min;
        }
    }
}
