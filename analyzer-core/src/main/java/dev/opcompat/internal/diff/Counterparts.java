package dev.opcompat.internal.diff;

import dev.opcompat.report.Snapshot.Value;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the earlier version of each input or output, and gives none out twice. */
final class Counterparts {
    private final List<Value> before;
    private final BitSet taken = new BitSet();
    private final Map<String, Deque<Integer>> byPath = new HashMap<>();

    /** Only those whose path the later side lacks. */
    private final Map<Integer, Integer> byPosition = new HashMap<>();

    Counterparts(List<Value> before, List<Value> after) {
        this.before = before;
        Set<String> laterPaths = after.stream().map(Value::path).collect(Collectors.toSet());
        for (int index = 0; index < before.size(); index++) {
            Value earlier = before.get(index);
            if (laterPaths.contains(earlier.path())) {
                byPath.computeIfAbsent(earlier.path(), path -> new ArrayDeque<>(1))
                        .add(index);
            } else if (earlier.position() != null) {
                byPosition.putIfAbsent(earlier.position(), index);
            }
        }
    }

    /** The value of the same path, or else the argument in the same position, if that was merely renamed. */
    @Nullable
    Value take(Value later) {
        Deque<Integer> samePath = byPath.get(later.path());
        Integer index = samePath == null || samePath.isEmpty() ? byPosition.remove(later.position()) : samePath.poll();
        if (index == null) {
            return null;
        }
        taken.set(index);
        return before.get(index);
    }

    List<Value> remaining() {
        return IntStream.range(0, before.size())
                .filter(index -> !taken.get(index))
                .mapToObj(before::get)
                .toList();
    }
}
