package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed expression. None ever throws: one that makes no sense for a call is null, which no ordering holds for. */
sealed interface Term {
    @Nullable
    Object valueFor(Call call);

    default boolean holdsFor(Call call) {
        return Boolean.TRUE.equals(valueFor(call));
    }

    record Literal(@Nullable Object value) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return value;
        }
    }

    record Variable(String name) implements Term {
        static final List<String> BUILT_IN = List.of("inputs", "outputs", "output", "written");

        @Override
        public @Nullable Object valueFor(Call call) {
            if (call.arguments().containsKey(name)) {
                return call.arguments().get(name);
            }
            return switch (name) {
                case "inputs" -> new ArrayList<>(call.arguments().values());
                case "outputs" -> call.results();
                case "output" -> Values.item(call.results(), 0L);
                case "written" -> call.written();
                default -> call.defaults().get(name);
            };
        }
    }

    record Listed(List<Term> items) implements Term {
        @Override
        public List<@Nullable Object> valueFor(Call call) {
            List<@Nullable Object> values = new ArrayList<>(items.size());
            for (Term item : items) {
                values.add(item.valueFor(call));
            }
            return values;
        }
    }

    record Not(Term operand) implements Term {
        @Override
        public Boolean valueFor(Call call) {
            return !operand.holdsFor(call);
        }
    }

    /** With {@code all}, an {@code and} of its operands; otherwise an {@code or}. */
    record Joined(boolean all, List<Term> operands) implements Term {
        @Override
        public Boolean valueFor(Call call) {
            for (Term operand : operands) {
                if (operand.holdsFor(call) != all) {
                    return !all;
                }
            }
            return all;
        }
    }

    record Binary(String sign, Term left, Term right) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return Values.combine(sign, left.valueFor(call), right.valueFor(call));
        }
    }

    record Item(Term items, Term index) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return Values.item(items.valueFor(call), index.valueFor(call));
        }
    }

    record Slice(Term items, Term start, Term stop) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return Values.slice(items.valueFor(call), start.valueFor(call), stop.valueFor(call));
        }
    }

    record Applied(String function, List<Term> arguments) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            Object first = arguments.get(0).valueFor(call);
            Object second = arguments.size() > 1 ? arguments.get(1).valueFor(call) : null;
            return Functions.apply(function, first, second, call);
        }
    }
}
