package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed expression. None ever throws: one that makes no sense for a call is null, which no ordering holds for. */
sealed interface Term {
    @Nullable
    Object valueFor(Call call);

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
            return call.variable(name);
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
        public Object valueFor(Call call) {
            return Unknown.negated(operand.valueFor(call));
        }
    }

    /** With {@code all}, an {@code and} of its operands; otherwise an {@code or}. */
    record Joined(boolean all, List<Term> operands) implements Term {
        @Override
        public Object valueFor(Call call) {
            Object answer = all;
            for (int at = 0; at < operands.size() && !Unknown.decides(answer, !all); at++) {
                answer = Unknown.joined(answer, operands.get(at).valueFor(call), !all);
            }
            return answer;
        }
    }

    record Binary(String sign, Term left, Term right) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return Arithmetic.combine(sign, left.valueFor(call), right.valueFor(call));
        }
    }

    record Item(Term items, Term index) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return Arithmetic.item(items.valueFor(call), index.valueFor(call));
        }
    }

    record Slice(Term items, Term start, Term stop) implements Term {
        @Override
        public @Nullable Object valueFor(Call call) {
            return Arithmetic.slice(items.valueFor(call), start.valueFor(call), stop.valueFor(call));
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
