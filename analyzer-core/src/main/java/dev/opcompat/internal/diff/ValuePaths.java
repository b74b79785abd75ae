package dev.opcompat.internal.diff;

import dev.opcompat.report.Snapshot.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The containers that one side's inputs or outputs lie in, as paths such as {@code output['a'][2].x} tell them. */
final class ValuePaths {
    /** The argument's name, an index, a key or a field. */
    private static final Pattern STEP = Pattern.compile("\\[(?:'(?:[^'\\\\]++|\\\\.)*+'|[^\\]])*+]|\\.?[^.\\[]+");

    private final Map<String, Integer> order = new HashMap<>();

    /** The steps to each value, and to each container around one. */
    private final Set<List<String>> known = new HashSet<>();

    ValuePaths(List<Value> values) {
        for (Value value : values) {
            order.putIfAbsent(value.path(), order.size());
            List<String> steps = steps(value.path());
            for (int length = 1; length <= steps.size(); length++) {
                known.add(steps.subList(0, length));
            }
        }
    }

    /** Whether a path that this side lacks leaves it by a dict's key, rather than by a tuple's index or field. */
    boolean isUnderNewKey(String path) {
        List<String> steps = steps(path);
        for (int at = 1; at < steps.size(); at++) {
            if (!known.contains(steps.subList(0, at + 1))) {
                return !steps.get(at).matches("(?s)\\[\\d+]|\\..*");
            }
        }
        return false;
    }

    static boolean isInContainer(String path) {
        return steps(path).size() > 1;
    }

    /**
     * Whether this side has two values of containers the other way round, where that may matter: in two arguments, or
     * in two fields. A path does not tell a keyword from a positional argument, nor a dataclass from a named tuple.
     */
    boolean hasReversed(String first, String second) {
        if (order.getOrDefault(first, -1) <= order.getOrDefault(second, Integer.MAX_VALUE)) {
            return false;
        }
        List<String> these = steps(first);
        List<String> those = steps(second);
        for (int at = 0; at < Math.min(these.size(), those.size()); at++) {
            if (!these.get(at).equals(those.get(at))) {
                return !these.get(at).startsWith("[");
            }
        }
        return false;
    }

    private static List<String> steps(String path) {
        return STEP.matcher(path).results().map(MatchResult::group).toList();
    }
}
