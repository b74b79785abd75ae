package dev.opcompat.internal.graph;

import dev.opcompat.Operator;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Location;
import dev.opcompat.internal.program.Node;
import java.util.List;

/** A call as the file has it, which is what findings name. Everything that it is lowered to points back to it. */
public final class SavedCall {
    private final Node node;
    private final boolean inRegion;
    private final int position;

    SavedCall(Node node, boolean inRegion, int position) {
        this.position = position;
        this.node = node;
        this.inRegion = inRegion;
    }

    /** One of which only this much is known, or one that stands for the program's arguments or results. */
    public static SavedCall named(String name, Operator operator, Location location) {
        return new SavedCall(new Node(name, operator, List.of(), Argument.NONE, location), false, 0);
    }

    /** An equal call with an identity of its own, by which what is said of it can be told apart. */
    public SavedCall standIn() {
        return new SavedCall(node, inRegion, position);
    }

    /** Orders the calls as the file has them, those in a body at the place of the call that holds it. */
    public int position() {
        return position;
    }

    public Node node() {
        return node;
    }

    public Operator operator() {
        return node.operator();
    }

    /** Whether the file has it inside the body of a {@code no_grad} or autocast region. */
    public boolean inRegion() {
        return inRegion;
    }
}
