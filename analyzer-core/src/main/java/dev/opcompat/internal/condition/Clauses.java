package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says a yes-or-no term in words, such as {@code its input has more than 4 dimensions}. A {@code not} is moved inward. */
final class Clauses {
    /** Nobody reads a sentence with more. */
    private static final int MOST_PARTS = 3;

    private static final Map<String, String> OPPOSITES =
            Map.of("==", "!=", "!=", "==", "<", ">=", ">=", "<", ">", "<=", "<=", ">", "in", "not in", "not in", "in");
    private static final Map<String, String> BOUNDS =
            Map.of("<", "less than ", "<=", "at most ", ">", "more than ", ">=", "at least ", "==", "", "!=", "not ");

    /** What each function says of its argument, if it holds and if not. */
    private static final Map<String, List<String>> QUESTIONS = Map.ofEntries(
            Map.entry("dynamic", List.of("is dynamic", "is static")),
            Map.entry("complex", List.of("is complex", "is real")),
            Map.entry("floating", List.of("is floating-point", "is not floating-point")),
            Map.entry("constant", List.of("is stored in the model", "is computed at run time")),
            Map.entry("trainable", List.of("requires a gradient", "requires no gradient")),
            Map.entry("channels_last", List.of("is channels-last", "is not channels-last")),
            Map.entry("strided", List.of("is not contiguous", "is contiguous")),
            Map.entry("from_data", List.of("has a size that depends on data", "has no size that depends on data")),
            Map.entry("mixed", List.of("differ", "are all the same")),
            Map.entry("used", List.of("is used", "is unused")),
            Map.entry("divides", List.of("divides", "does not divide")));

    private static final Map<String, List<String>> FLAGS = Map.of(
            "written", List.of("the program writes into its result", "the program only reads its result"),
            "returned", List.of("the program returns its result", "the program does not return its result"),
            "repeated", List.of("it gets the same tensor twice", "it gets different tensors"));
    private static final Map<String, String> KINDS = Map.of(
            "none", "None",
            "int", "a whole number",
            "symbolic", "a dynamic size",
            "complex", "a complex number");

    private Clauses() {}

    static boolean isQuestion(Term.Applied term) {
        return QUESTIONS.containsKey(term.function());
    }

    /** Whether the name says where a call stands, and is no argument. */
    static boolean isFlag(String name) {
        return FLAGS.containsKey(name);
    }

    /** That the term holds, or that it does not. */
    static String of(Term term, boolean holds) {
        int side = holds ? 0 : 1;
        if (term instanceof Term.Not not) {
            return of(not.operand(), !holds);
        } else if (term instanceof Term.Joined joined) {
            return of(joined, holds);
        } else if (term instanceof Term.Binary comparison && OPPOSITES.containsKey(comparison.sign())) {
            String sign = holds ? comparison.sign() : OPPOSITES.getOrDefault(comparison.sign(), "");
            return sign.endsWith("in")
                    ? membership(comparison.left(), sign.equals("in"), comparison.right())
                    : compared(comparison.left(), sign, comparison.right());
        } else if (term instanceof Term.Applied applied && isQuestion(applied)) {
            return of(applied, holds);
        } else if (term instanceof Term.Variable flag && FLAGS.containsKey(flag.name())) {
            return FLAGS.getOrDefault(flag.name(), List.of()).get(side);
        }
        return Nouns.of(term) + (holds ? " is True" : " is False");
    }

    private static String of(Term.Joined joined, boolean holds) {
        boolean isAnd = joined.all() == holds;
        if (joined.operands().size() == 1) {
            return of(joined.operands().get(0), holds);
        }
        List<String> parts = new ArrayList<>();
        boolean isNested = false;
        for (Term operand : joined.operands()) {
            boolean isOther = isJoinedBy(operand, holds, !isAnd);
            isNested |= isOther;
            parts.add((isOther && isAnd ? "either " : "") + of(operand, holds));
        }
        List<String> said = parts.stream().distinct().toList();
        String joint = (isNested ? ", " : " ") + (isAnd ? "and " : "or ");
        int more = said.size() - MOST_PARTS;
        return more > 1
                ? String.join(joint, said.subList(0, MOST_PARTS))
                        + (isAnd ? ", and " + more + " more conditions hold" : ", or in " + more + " more cases")
                : String.join(joint, said);
    }

    private static boolean isJoinedBy(Term term, boolean holds, boolean and) {
        return term instanceof Term.Not not
                ? isJoinedBy(not.operand(), !holds, and)
                : term instanceof Term.Joined joined && (joined.all() == holds) == and;
    }

    private static String of(Term.Applied question, boolean holds) {
        Term argument = question.arguments().get(0);
        String says = QUESTIONS.getOrDefault(question.function(), List.of()).get(holds ? 0 : 1);
        String subject = Nouns.of(argument);
        if (question.function().equals("used")) {
            boolean isFixed = argument.valueFor(Call.NONE) instanceof Long;
            subject = isFixed
                    ? "its " + Nouns.ordinal((long) Arithmetic.number(argument.valueFor(Call.NONE))) + " result"
                    : "a result";
        } else if (question.function().equals("divides")) {
            return subject + " " + says + " " + Nouns.of(question.arguments().get(1)) + " evenly";
        } else if (!question.function().equals("mixed")
                && (subject.endsWith("puts") || subject.endsWith("its results") || argument instanceof Term.Listed)) {
            // It is asked of several values, and holds for any of them; constant holds only for all.
            boolean isAny = holds != question.function().equals("constant");
            subject = (isAny ? "one of " : "each of ") + subject;
        }
        return subject + " " + says;
    }

    private static String compared(Term left, String sign, Term right) {
        String bound = BOUNDS.getOrDefault(sign, "");
        boolean isEquality = sign.equals("==") || sign.equals("!=");
        Object value = Nouns.isConstant(right) ? right.valueFor(Call.NONE) : null;
        String idiom = value instanceof Long number ? idiom(left, sign, number) : null;
        if (idiom != null) {
            return idiom;
        }
        if (left instanceof Term.Applied applied) {
            String subject = Nouns.of(applied.arguments().get(0));
            if (applied.function().equals("kind") && isEquality && value instanceof String kind) {
                return subject + " is " + bound + KINDS.getOrDefault(kind, "a " + kind);
            } else if (applied.function().equals("rank") && value instanceof Long rank) {
                return subject + hasDimensions(sign, rank);
            } else if (isEquality
                    && right instanceof Term.Applied other
                    && other.function().equals(applied.function())) {
                String both = subject + " and " + Nouns.of(other.arguments().get(0));
                if (isQuestion(applied)) {
                    String says = QUESTIONS
                            .getOrDefault(applied.function(), List.of())
                            .get(0);
                    return (sign.equals("==") ? "both or neither of " : "only one of ") + both + " " + says;
                } else if (List.of("dtype", "shape", "rank", "kind").contains(applied.function())) {
                    return both + (sign.equals("==") ? " have the same " : " differ in ") + applied.function();
                }
            }
        }
        if (isEquality && !Nouns.isConstant(right)) {
            return Nouns.of(left) + (sign.equals("==") ? " equals " : " differs from ") + Nouns.of(right);
        }
        boolean isPlural = left instanceof Term.Applied applied
                && List.of("dtypes", "shapes", "ranks").contains(applied.function());
        return Nouns.of(left) + (isPlural ? " are " : " is ") + bound + Nouns.of(right);
    }

    /** The words that people have for a comparison with a number, or null if there are none. */
    private static @Nullable String idiom(Term left, String sign, long number) {
        boolean isEquality = sign.equals("==") || sign.equals("!=");
        if (isEquality
                && (number == 0 || number == 1)
                && left instanceof Term.Binary remainder
                && remainder.sign().equals("%")
                && Nouns.is(remainder.right(), 2)) {
            return Nouns.of(remainder.left()) + (sign.equals("==") == (number == 0) ? " is even" : " is odd");
        }
        Term ranked = argumentOf("ranks", argumentOf("max", left));
        if (ranked != null && (sign.startsWith(">") || sign.startsWith("<"))) {
            return (sign.startsWith(">") ? "one of " : "each of ") + Nouns.of(ranked) + hasDimensions(sign, number);
        }
        Term shaped = argumentOf("shapes", argumentOf("min", left));
        return shaped != null && isEquality && number == 0
                ? (sign.equals("==") ? "one of " : "none of ") + Nouns.of(shaped) + " is empty"
                : null;
    }

    /** Null unless the term applies this function. */
    private static @Nullable Term argumentOf(String function, @Nullable Term term) {
        return term instanceof Term.Applied applied && applied.function().equals(function)
                ? applied.arguments().get(0)
                : null;
    }

    private static String hasDimensions(String sign, long rank) {
        String has = sign.equals("!=") ? " does not have " : " has " + BOUNDS.getOrDefault(sign, "");
        return has + rank + (rank == 1 ? " dimension" : " dimensions");
    }

    private static String membership(Term item, boolean isIn, Term items) {
        Term shaped = argumentOf("shape", items);
        if (shaped != null && Nouns.is(item, 0)) {
            return Nouns.ofFirst(shaped) + (isIn ? " is empty" : " is not empty");
        }
        if (!(items instanceof Term.Listed list)) {
            return Nouns.of(item)
                    + (isIn ? " is among " : " is not among ")
                    + Nouns.of(items).replace("the shape of", "the sizes of");
        }
        List<String> all = list.items().stream().map(Nouns::of).toList();
        Term typed = argumentOf("dtype", item);
        if (typed != null && all.contains("None")) {
            // Only an argument that is no tensor, as when it is left out, has no dtype.
            List<String> dtypes =
                    all.stream().filter(dtype -> !dtype.equals("None")).toList();
            if (dtypes.isEmpty()) {
                return Nouns.ofFirst(typed) + (isIn ? " is not a tensor" : " is a tensor");
            }
            return isIn
                    ? Nouns.of(item) + ", if it has one, is " + Nouns.listed(dtypes, "or")
                    : Nouns.ofFirst(typed) + " has a dtype other than " + Nouns.listed(dtypes, "or");
        }
        if (Nouns.isConstant(item)) {
            return (isIn ? Nouns.listed(all, "or") : "none of " + Nouns.listed(all, "and")) + " is " + Nouns.of(item);
        }
        return Nouns.of(item) + (isIn ? " is " : " is not ") + Nouns.listed(all, "or");
    }
}
