package dev.opcompat.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A few calls of a program as one backend sees them: what a refused call is lowered to, what feeds it, and what reads it.
 *
 * @param nodes in an order of execution
 */
public record Excerpt(List<Node> nodes) {
    public Excerpt {
        nodes = List.copyOf(nodes);
    }

    /** What a node stands for. */
    public enum Role {
        /** An input of the graph; in a file whose calls are judged one by one, an argument of the call. */
        INPUT,
        /** A weight, or a value that is computed from weights alone. */
        CONSTANT,
        /** A number, such as a size, that a call computes with no refusal. It is named by that call's operator. */
        NUMBER,
        /** A saved call before or after the refused one. */
        NEIGHBOUR,
        /** The refused call, or one of the calls that it is lowered to. */
        STEP,
        /** What the graph returns. */
        OUTPUT
    }

    /**
     * A call or a value, or several that are left out.
     *
     * @param name its operator, or the value's name; empty for an output, and for those that are left out
     * @param count how many it stands for
     * @param severity null if the backend takes it, or if it is no call; of several, the worst
     * @param becomes the operator that the severity is about, if that is not the named one but one that it is lowered
     *     to; otherwise empty
     */
    public record Node(
            Role role, String name, int count, @Nullable Severity severity, String becomes, List<Input> inputs) {
        public Node {
            inputs = List.copyOf(inputs);
        }
    }

    /**
     * A value that a node reads.
     *
     * @param node the position of the node that gives it
     * @param type such as {@code float32[1, 16]}; empty if it is not known, or if both nodes stand for several
     */
    public record Input(int node, String type) {}
}
