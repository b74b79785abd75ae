package dev.opcompat.internal.snapshot;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.text.Suggestions;
import java.util.List;
import java.util.function.Function;

/** Reads the names in snapshots and policies as people type them. Each method throws an {@link OpcompatException}. */
public final class Spellings {
    private static final String CALL = "()";

    private Spellings() {}

    /** What {@link #operator} reads back. A function of an unknown module would pass for a custom operator. */
    static String of(Operator operator) {
        try {
            return operator(operator.toString()).equals(operator) ? operator.toString() : operator + CALL;
        } catch (OpcompatException e) {
            return operator + CALL;
        }
    }

    /** As {@link Operator#parse}, and torchgen's {@code add.Tensor} too, which looks like a library called add. */
    public static Operator operator(String typed) {
        int dot = typed.lastIndexOf('.');
        if (typed.endsWith(CALL) && dot > 0 && dot + 1 < typed.length() - CALL.length()) {
            return new Operator(typed.substring(0, dot), typed.substring(dot + 1, typed.length() - CALL.length()), "");
        }
        Operator plain = Operator.parse(typed);
        if (plain.overload().equals("default") && typed.strip().equals(plain.packetName())) {
            Operator aten = Operator.aten(typed);
            return Catalog.bundled().find(aten).isPresent() ? aten : plain;
        }
        return plain;
    }

    /**
     * One of a few words, in any letter case and with or without separators.
     *
     * @param what the word in a message, such as {@code severity}
     */
    public static <T> T oneOf(List<T> choices, Function<T, String> spelling, String what, String typed) {
        for (T choice : choices) {
            if (Suggestions.isSameWord(spelling.apply(choice), typed.strip())) {
                return choice;
            }
        }
        List<String> known = choices.stream().map(spelling).toList();
        throw new OpcompatException(quote(typed) + " is not a " + what + "." + Suggestions.didYouMean(typed, known)
                + " Write one of " + String.join(", ", known) + ".");
    }
}
