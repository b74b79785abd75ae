package dev.opcompat.internal.condition;

import dev.opcompat.internal.program.Size;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says in words what a term stands for, such as {@code the last size of its input}. */
final class Nouns {
    private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth", "fifth", "sixth");
    private static final Map<String, String> NAMES = Map.of(
            "self", "its input",
            "input", "its input",
            "other", "its second operand",
            "inputs", "its inputs",
            "output", "its result",
            "outputs", "its results");
    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            Map.entry("rank", "the number of dimensions of"),
            Map.entry("ranks", "the numbers of dimensions of"),
            Map.entry("numel", "the number of elements of"),
            Map.entry("len", "the length of"),
            Map.entry("min", "the smallest of"),
            Map.entry("max", "the largest of"),
            Map.entry("symbols", "the number of dynamic sizes in"),
            Map.entry("constants", "the weights among"));
    private static final Set<String> OF_THE_FIRST = Set.of("dtype", "shape", "size", "rank", "numel");
    private static final Map<String, String> SIGNS = Map.of("+", "plus", "-", "minus", "*", "times", "%", "modulo");

    private Nouns() {}

    static String of(Term term) {
        if (isConstant(term)) {
            return ofValue(term.valueFor(Call.NONE));
        } else if (term instanceof Term.Variable variable) {
            return ofName(variable.name());
        } else if (term instanceof Term.Listed list) {
            return listed(list.items().stream().map(Nouns::of).toList(), "and");
        } else if (term instanceof Term.Binary sum && SIGNS.containsKey(sum.sign())) {
            return (is(sum.left(), 0) ? "" : of(sum.left()) + " ") + SIGNS.get(sum.sign()) + " " + of(sum.right());
        } else if (term instanceof Term.Item item) {
            String items = of(item.items());
            return items.equals("its results")
                            && isConstant(item.index())
                            && item.index().valueFor(Call.NONE) instanceof Long at
                    ? "its " + ordinal(at) + " result"
                    : position(item.index(), "value", items);
        } else if (term instanceof Term.Slice slice) {
            return of(slice);
        } else if (term instanceof Term.Applied applied && !Clauses.isQuestion(applied)) {
            Term argument = applied.arguments().get(0);
            String of = OF_THE_FIRST.contains(applied.function()) ? ofFirst(argument) : of(argument);
            return applied.function().equals("size")
                    ? position(applied.arguments().get(1), "size", of)
                    : PROPERTIES.getOrDefault(applied.function(), "the " + applied.function() + " of") + " " + of;
        }
        return "whether " + Clauses.of(term, true);
    }

    /** For a function that, given a list, looks at its first tensor only. */
    static String ofFirst(Term term) {
        String noun = of(term);
        return noun.equals("its inputs") ? "its first input" : noun;
    }

    static String ofName(String name) {
        return NAMES.getOrDefault(name, name);
    }

    /** As Python prints it, but for strings, tensors and infinities. */
    static String ofValue(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Nouns::ofValue).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        } else if (value instanceof Double number && number.isInfinite()) {
            return number > 0 ? "infinity" : "minus infinity";
        } else if (value instanceof Call.Opaque opaque) {
            return "a value of type " + opaque.kind();
        } else if (value instanceof TensorValue tensor) {
            boolean hasShape =
                    tensor.shape() instanceof List<?> sizes && sizes.stream().allMatch(Nouns::isKnownSize);
            String dtype = tensor.dtype() instanceof String name ? name + " " : "";
            return (dtype.startsWith("i") && !tensor.channelsLast() ? "an " : "a ")
                    + (tensor.channelsLast() ? "channels-last " : "") + dtype + "tensor"
                    + (hasShape ? " of shape " + ofValue(tensor.shape()) : "");
        }
        return value == null ? "None" : value.toString();
    }

    static boolean isKnownSize(@Nullable Object size) {
        return size instanceof Long || (size instanceof Size && !Functions.isStandIn(size));
    }

    static boolean isConstant(Term term) {
        return term instanceof Term.Literal
                || (term instanceof Term.Listed list && list.items().stream().allMatch(Nouns::isConstant))
                || (term instanceof Term.Binary sum && isConstant(sum.left()) && isConstant(sum.right()));
    }

    /** The last size of x, for a constant index; otherwise the size of x at dim. */
    static String position(Term index, String what, String of) {
        return isConstant(index) && index.valueFor(Call.NONE) instanceof Long at
                ? "the " + ordinal(at) + " " + what + " of " + of
                : "the " + what + " of " + of + " at " + of(index);
    }

    static String ordinal(long index) {
        long count = index < 0 ? -index : index + 1;
        String word = count <= ORDINALS.size() ? ORDINALS.get((int) count - 1) : count + "th";
        return index == -1 ? "last" : index < 0 ? word + " to last" : word;
    }

    static String listed(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last <= 0
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    private static String of(Term.Slice slice) {
        Object start = isConstant(slice.start()) ? slice.start().valueFor(Call.NONE) : Unknown.STATIC;
        Object stop = isConstant(slice.stop()) ? slice.stop().valueFor(Call.NONE) : Unknown.STATIC;
        String whole = of(slice.items());
        if (start == null && stop instanceof Long end) {
            return end < 0
                    ? whole + " without its last " + (end == -1 ? "value" : -end + " values")
                    : "the start of " + whole;
        }
        return (stop == null ? "the end of " : "the middle of ") + whole;
    }

    static boolean is(Term term, long number) {
        return term instanceof Term.Literal literal && Long.valueOf(number).equals(literal.value());
    }
}
