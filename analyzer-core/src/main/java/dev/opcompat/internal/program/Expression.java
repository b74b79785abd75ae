package dev.opcompat.internal.program;

import java.util.List;

/** The SymPy expression behind a symbolic size. */
public sealed interface Expression {
    /** An integer or floating-point literal. */
    record Literal(String text) implements Expression {}

    /** {@code s0} comes from an input's shape, {@code u0} from tensor data. */
    record Symbol(String name) implements Expression {}

    /** A function by its SymPy name. Arithmetic is one too: {@code Add}, {@code Mul}, {@code FloorDiv}. */
    record Call(String function, List<Expression> operands) implements Expression {
        public Call {
            operands = List.copyOf(operands);
        }
    }

    /** Text that could not be parsed, shown as it is. */
    record Unparsed(String text) implements Expression {}
}
