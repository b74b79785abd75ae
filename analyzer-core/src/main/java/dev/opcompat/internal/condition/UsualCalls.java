package dev.opcompat.internal.condition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls of an operator that deployed models make. Their tensors are not empty, have one of the common dtypes and up
 * to five dimensions, are not channels-last, and have no size that depends on data. Settings such as a stride are fixed
 * numbers, and the model is not in training mode. A limit that none of these calls meets is rare.
 */
public record UsualCalls(Set<Trait> traits) {
    /** How an operator's usual calls differ from those of most. */
    public enum Trait {
        /** It is about other dtypes too, as one that quantizes is. */
        ANY_DTYPE,
        /** It is about complex numbers. */
        COMPLEX,
        /** It is a layer, such as a convolution or an activation, whose input and result are floating-point. */
        FLOATING,
        /** It takes one tensor only. */
        UNARY,
        /** Its tensors may have no dimensions. */
        SCALARS,
        /** Its tensors may have six dimensions, as when an image is cut into windows. */
        SIX_DIMENSIONS
    }

    // Few backends take bfloat16 at all. Counting it would turn nearly every answer into "partly".
    private static final List<String> FLOATS = List.of("float32", "float16");
    private static final List<String> INTEGERS = List.of("int64", "int32", "bool");
    private static final String COMPLEX = "complex64";
    private static final Set<String> INPUT_AND_RESULT = Set.of("self", "input", "inputs", "output");
    private static final Set<String> SETTINGS = Set.of("stride", "padding", "dilation", "groups", "dim", "dims");
    private static final Set<String> TRAINING = Set.of("train", "training");
    private static final Map<String, String> NEGATIONS = Map.of("!=", "==", "not in", "in", ">=", "<", ">", "<=");

    /** Each open question doubles the cases to try. */
    private static final int MOST_QUESTIONS = 8;

    private static final Term TRUE = new Term.Literal(true);
    private static final Term FALSE = new Term.Literal(false);
    private static final Term DTYPES_OF_INPUTS = new Term.Applied("dtypes", List.of(new Term.Variable("inputs")));

    public UsualCalls {
        traits = Set.copyOf(traits);
    }

    public boolean are(Trait trait) {
        return traits.contains(trait);
    }

    /** Of the steps that they are lowered to, which may read other tensors than the call's own. */
    public UsualCalls lowered() {
        return new UsualCalls(traits.stream()
                .filter(each -> each != Trait.SCALARS && each != Trait.FLOATING && each != Trait.UNARY)
                .collect(Collectors.toSet()));
    }

    /** False also if that is too hard to tell. */
    public boolean neverMeet(Condition condition) {
        return isTautology(not(simplified(condition.term())), MOST_QUESTIONS);
    }

    /** False also if that is too hard to tell. */
    public boolean alwaysMeetOneOf(List<Condition> conditions) {
        Term any = simplified(
                new Term.Joined(false, conditions.stream().map(Condition::term).toList()));
        return isTautology(any, MOST_QUESTIONS);
    }

    /** As {@link Condition#inWords}, without the parts that are the same for all these calls. */
    public String inWords(Condition condition) {
        Term rest = simplified(condition.term());
        return Clauses.of(rest instanceof Term.Literal ? condition.term() : rest, true);
    }

    private Term simplified(Term term) {
        return reduced(term, this::answered);
    }

    /** Answers one open question both ways, and goes on with what is left. */
    private static boolean isTautology(Term term, int questions) {
        if (term instanceof Term.Literal || questions == 0) {
            return term.equals(TRUE);
        }
        Term first = term;
        while (first instanceof Term.Not || first instanceof Term.Joined) {
            first = first instanceof Term.Not not
                    ? not.operand()
                    : ((Term.Joined) first).operands().get(0);
        }
        Term opposite = opposite(first);
        for (Term answer : List.of(FALSE, TRUE)) {
            Map<Term, Term> answers = new HashMap<>(Map.of(first, answer));
            answers.put(opposite, not(answer));
            if (!isTautology(reduced(term, each -> answers.getOrDefault(each, each)), questions - 1)) {
                return false;
            }
        }
        return true;
    }

    private static Term opposite(Term question) {
        if (question instanceof Term.Binary comparison) {
            for (Map.Entry<String, String> signs : NEGATIONS.entrySet()) {
                if (signs.getKey().equals(comparison.sign())) {
                    return new Term.Binary(signs.getValue(), comparison.left(), comparison.right());
                } else if (signs.getValue().equals(comparison.sign())) {
                    return new Term.Binary(signs.getKey(), comparison.left(), comparison.right());
                }
            }
        }
        return new Term.Not(question);
    }

    /** With each question replaced by its answer, and then without the parts that no longer matter. */
    private static Term reduced(Term term, UnaryOperator<Term> answering) {
        if (term instanceof Term.Not not) {
            return not(reduced(not.operand(), answering));
        }
        if (!(term instanceof Term.Joined joined)) {
            return answering.apply(term);
        }
        Term neutral = joined.all() ? TRUE : FALSE;
        List<Term> open = new ArrayList<>();
        for (Term operand : joined.operands()) {
            Term rest = reduced(operand, answering);
            if (rest.equals(not(neutral))) {
                return rest;
            }
            List<Term> parts =
                    rest instanceof Term.Joined inner && inner.all() == joined.all() ? inner.operands() : List.of(rest);
            parts.stream()
                    .filter(part -> !part.equals(neutral) && !open.contains(part))
                    .forEachOrdered(open::add);
        }
        return open.isEmpty() ? neutral : open.size() == 1 ? open.get(0) : new Term.Joined(joined.all(), open);
    }

    private static Term not(Term term) {
        if (term instanceof Term.Not not) {
            return not.operand();
        }
        return term.equals(TRUE) ? FALSE : term.equals(FALSE) ? TRUE : new Term.Not(term);
    }

    /** The question itself, if these calls differ in it. */
    private Term answered(Term question) {
        if (question instanceof Term.Variable flag) {
            return TRAINING.contains(flag.name()) ? FALSE : question;
        } else if (question instanceof Term.Applied applied) {
            Term argument = applied.arguments().get(0);
            return switch (applied.function()) {
                case "complex" -> are(Trait.COMPLEX) ? question : FALSE;
                case "floating" -> isFloating(argument) ? TRUE : question;
                case "mixed" -> are(Trait.UNARY) && argument.equals(DTYPES_OF_INPUTS) ? FALSE : question;
                case "channels_last", "from_data" -> FALSE;
                case "dynamic" -> isSetting(argument) ? FALSE : question;
                default -> question;
            };
        }
        return question instanceof Term.Binary comparison ? answered(comparison) : question;
    }

    private Term answered(Term.Binary comparison) {
        Term left = answered(comparison.left());
        Term right = answered(comparison.right());
        String sign = comparison.sign();
        if (Nouns.isConstant(right)) {
            Object bound = right.valueFor(Call.NONE);
            List<@Nullable Object> values =
                    new ArrayList<>(left instanceof Term.Literal known ? Call.leaves(known.value()) : valuesOf(left));
            if (!values.isEmpty() && Call.leaves(bound).contains(null)) {
                values.add(null); // The condition expects that the argument may be left out.
            }
            List<Boolean> answers = values.stream()
                    .map(value -> Boolean.TRUE.equals(Arithmetic.combine(sign, value, bound)))
                    .distinct()
                    .toList();
            if (answers.size() == 1) {
                return answers.get(0) ? TRUE : FALSE;
            }
            return (sign.equals("==") || sign.equals("!=")) && isNever(left, bound)
                    ? new Term.Literal(sign.equals("!="))
                    : comparison;
        }
        return Nouns.isConstant(left) && sign.endsWith("in") && isNeverAmong(left.valueFor(Call.NONE), right)
                ? new Term.Literal(sign.equals("not in"))
                : comparison;
    }

    /** All that the term can be; empty if there are too many to list. */
    private List<?> valuesOf(Term term) {
        if (applies(term, "dtype") || term.equals(new Term.Variable("dtype"))) {
            boolean isFloating = term instanceof Term.Applied dtype
                    && isFloating(dtype.arguments().get(0));
            return are(Trait.ANY_DTYPE) ? List.of() : isFloating ? FLOATS : dtypes();
        }
        boolean isMostDimensions = term instanceof Term.Applied most
                && most.function().equals("max")
                && applies(most.arguments().get(0), "ranks");
        return applies(term, "rank") || isMostDimensions
                ? LongStream.rangeClosed(are(Trait.SCALARS) ? 0 : 1, are(Trait.SIX_DIMENSIONS) ? 6 : 5)
                        .boxed()
                        .toList()
                : List.of();
    }

    private boolean isNever(Term term, @Nullable Object value) {
        if (term instanceof Term.Applied applied) {
            Term argument = applied.arguments().get(0);
            return switch (applied.function()) {
                case "numel", "size" -> isZero(value);
                case "min" -> isZero(value) && (applies(argument, "shape") || applies(argument, "shapes"));
                case "kind" ->
                    ("complex".equals(value) && !are(Trait.COMPLEX))
                            || ("symbolic".equals(value) && isSetting(argument));
                default -> false;
            };
        }
        return "channels_last".equals(value);
    }

    private boolean isNeverAmong(@Nullable Object value, Term values) {
        if (applies(values, "dtypes")) {
            return !are(Trait.ANY_DTYPE) && !dtypes().contains(value);
        }
        boolean areSizes =
                applies(values, "shape") || applies(values, "shapes") || values.equals(new Term.Variable("size"));
        return areSizes && Call.leaves(value).stream().anyMatch(UsualCalls::isZero);
    }

    private List<String> dtypes() {
        List<String> dtypes = new ArrayList<>(FLOATS);
        dtypes.addAll(INTEGERS);
        dtypes.addAll(are(Trait.COMPLEX) ? List.of(COMPLEX) : List.of());
        return dtypes;
    }

    private boolean isFloating(Term tensor) {
        return are(Trait.FLOATING) && tensor instanceof Term.Variable named && INPUT_AND_RESULT.contains(named.name());
    }

    private static boolean isZero(@Nullable Object value) {
        return Long.valueOf(0).equals(value);
    }

    private static boolean isSetting(Term term) {
        return term instanceof Term.Variable argument && SETTINGS.contains(argument.name());
    }

    private static boolean applies(Term term, String function) {
        return term instanceof Term.Applied applied && applied.function().equals(function);
    }
}
