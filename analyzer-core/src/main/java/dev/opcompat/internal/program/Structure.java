package dev.opcompat.internal.program;

import java.util.List;

/**
 * How flattened values nest in Python containers.
 *
 * @param type the container's class, such as {@code builtins.dict}; empty for a leaf
 * @param keys one per child, as Python literals or field names; empty for a sequence
 */
public record Structure(String type, List<String> keys, List<Structure> children) {
    public Structure {
        keys = List.copyOf(keys);
        children = List.copyOf(children);
    }

    public boolean isLeaf() {
        return type.isEmpty();
    }

    public int leafCount() {
        return isLeaf() ? 1 : children.stream().mapToInt(Structure::leafCount).sum();
    }
}
