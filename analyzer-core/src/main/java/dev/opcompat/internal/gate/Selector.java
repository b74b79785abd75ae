package dev.opcompat.internal.gate;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.snapshot.Spellings;
import dev.opcompat.report.FindingKind;
import java.text.Normalizer;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An id as a user writes it: {@code KIND:SUBJECT}, or a kind alone for all of its subjects.
 *
 * @param subject empty for the whole kind
 * @param operator the subject, if it is an operator
 */
record Selector(String kind, String subject, @Nullable OperatorPattern operator) {
    static final String BUDGET = "budget";

    private static final List<String> BUDGETS = List.of("parameters", "bytes", "engines", "coverage", "growth");
    private static final List<String> KINDS = Stream.of(
                    Stream.of(FindingKind.values()).map(FindingKind::id), Changes.KINDS.stream(), Stream.of(BUDGET))
            .flatMap(Function.identity())
            .toList();

    /** Throws an {@link OpcompatException} if the text is no id. */
    static Selector parse(String typed) {
        String[] parts = typed.split(":", 2);
        if (parts[0].contains(".") || (parts.length == 2 && parts[1].startsWith(":"))) {
            throw new OpcompatException(
                    quote(typed) + " is an operator, but a finding's id starts with its kind, as in "
                            + quote("no-converter:" + typed.strip()) + ". The check prints each id.");
        }
        String kind = Spellings.oneOf(KINDS, Function.identity(), "kind of finding", parts[0]);
        if (parts.length == 1) {
            return new Selector(kind, "", null);
        }
        String subject = parts[1].strip();
        if (subject.isEmpty()) {
            throw new OpcompatException(quote(typed) + " has nothing after its colon.");
        }
        if (kind.equals(BUDGET)) {
            return new Selector(kind, Spellings.oneOf(BUDGETS, Function.identity(), "budget", subject), null);
        }
        return new Selector(kind, subject, Changes.KINDS.contains(kind) ? null : OperatorPattern.parse(subject));
    }

    boolean matches(String id) {
        if (!id.startsWith(kind + ":")) {
            return false;
        }
        String other = id.substring(kind.length() + 1);
        return subject.isEmpty()
                || composed(subject).equals(composed(other))
                || (operator != null && operator.matches(other));
    }

    /** What to file this under, so that {@link #keysOf} finds it for every id that it matches. */
    String key() {
        return kind + ":"
                + (operator == null ? composed(subject) : operator.named().packetName());
    }

    /** The id's kind, the id itself, and the id up to each dot, which is where an operator's overload may start. */
    static Stream<String> keysOf(String id) {
        IntStream dots = IntStream.range(0, id.length()).filter(at -> id.charAt(at) == '.');
        return Stream.concat(
                Stream.of(id.substring(0, id.indexOf(':') + 1), composed(id)),
                dots.mapToObj(at -> id.substring(0, at)));
    }

    /** If several selectors match an id, the one with the highest number applies. */
    int precision() {
        return subject.isEmpty() ? 0 : operator != null && operator.anyOverload() ? 1 : 2;
    }

    /** macOS writes an accent apart from its letter in a file's name, and an editor does not. */
    static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
