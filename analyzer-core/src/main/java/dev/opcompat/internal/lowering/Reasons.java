package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.Unknown;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.profile.Traits;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says in words why a stage refuses a call. */
public final class Reasons {
    static final String UNUSED_CUSTOM =
            "its result is unused, so the backend drops it unless it writes into an argument";

    private static final Pattern TERM = Pattern.compile("\\{([^}]*)}");

    /** These come with a reason that says what their condition does. */
    private static final Set<FindingKind> SELF_EXPLANATORY = EnumSet.of(
            FindingKind.CONDITION_NOT_MET,
            FindingKind.DYNAMIC_SHAPE,
            FindingKind.INVALID_TYPES,
            FindingKind.NO_KERNEL,
            FindingKind.UNKNOWN_OPERATOR,
            FindingKind.UNRECORDED);

    /**
     * What made a limit apply.
     *
     * @param ofSaved the part of a condition on the saved call that holds; empty if there is none to tell
     * @param ofRefused the same for the refused call
     * @param call the refused call
     */
    record Evidence(String ofSaved, String ofRefused, Call call) {
        static final Evidence NONE = ofSaved("");

        static Evidence ofSaved(String when) {
            return new Evidence(when, "", new Call(Map.of(), Map.of(), List.of(), 0, true));
        }
    }

    private Reasons() {}

    /** One sentence, whatever the call, such as {@code It is lowered to prims.lgamma.default, which has no converter.} */
    public static String of(Profile profile, Stage stage, Limit limit, List<Operator> chain) {
        return refusal(profile, stage, limit, chain, Evidence.NONE).reason();
    }

    static Refusal refusal(Profile profile, Stage stage, Limit limit, List<Operator> chain, Evidence evidence) {
        boolean uncertain = limit.basis() == Limit.Basis.UNCERTAIN;
        boolean onlyIfDynamic = limit.kind() == FindingKind.DYNAMIC_SHAPE
                || limit.kind() == FindingKind.FROZEN_SIZE
                || (evidence.ofSaved() + evidence.ofRefused()).startsWith("dynamic(");
        String detail = detail(limit.detail(), evidence.call());
        String reason = limit.kind() == FindingKind.UNRECORDED
                ? "What becomes of it is not known: " + limit.reason() + "."
                : sentence(limit, chain, evidence, profile.traits()) + detail;
        Severity impact = stage.impactOf(limit.kind());
        String when = evidence.ofSaved().isEmpty() ? evidence.ofRefused() : evidence.ofSaved();
        String facts = detail.isEmpty() && !evidence.ofRefused().isEmpty()
                ? Condition.recorded(evidence.ofRefused()).factsOf(evidence.call())
                : "";
        return new Refusal(
                stage.name(),
                limit.kind(),
                impact,
                uncertain,
                chain,
                reason,
                limit.advice(),
                onlyIfDynamic,
                when,
                facts);
    }

    private static String sentence(Limit limit, List<Operator> chain, Evidence evidence, Traits traits) {
        boolean isLowered = chain.size() > 1;
        boolean explainsItself =
                SELF_EXPLANATORY.contains(limit.kind()) && !limit.reason().isEmpty();
        String ofRefused = explainsItself ? "" : inWords(evidence.ofRefused());
        String when = isLowered || !evidence.ofSaved().isEmpty() ? inWords(evidence.ofSaved()) : ofRefused;
        String subject = isLowered ? "it is lowered to " + nameOf(chain.get(chain.size() - 1)) + ", which " : "it ";
        String sentence = subject + predicate(limit, traits);
        if (!isLowered && sentence.startsWith("it is refused: ") && startsWithAName(limit.reason())) {
            sentence = limit.reason();
        } else if (isLowered && !ofRefused.isEmpty()) {
            sentence += (sentence.endsWith(".") ? "" : ".") + " That happens when " + ofRefused;
        }
        if (limit.basis() == Limit.Basis.UNCERTAIN) {
            sentence = "for some " + (when.isEmpty() ? "such calls" : "calls where " + when) + ", " + sentence;
        } else if (!when.isEmpty()) {
            sentence = "when " + when + ", " + sentence;
        }
        return Character.toUpperCase(sentence.charAt(0)) + sentence.substring(1) + (sentence.endsWith(".") ? "" : ".");
    }

    private static String inWords(String formula) {
        return formula.isEmpty() ? "" : Condition.recorded(formula).inWords();
    }

    /** Such a reason, as in "XNNPACK does not cast", is a whole sentence. */
    private static boolean startsWithAName(String reason) {
        return Character.isUpperCase(reason.charAt(0)) && !reason.split(" ", 2)[0].endsWith(":");
    }

    /** No user writes the wrapper that keeps such calls in order. */
    private static String nameOf(Operator operator) {
        return operator.isHigherOrder() && operator.name().equals("with_effects")
                ? "a call with a side effect, such as a check for errors"
                : operator.toString();
    }

    /** What is wrong with the refused operator, such as {@code has no converter}. */
    private static String predicate(Limit limit, Traits traits) {
        String reason = limit.reason();
        String detail = reason.isEmpty() ? "" : ": " + reason;
        String own = traits.predicates().get(limit.kind().id());
        return own != null
                ? own + detail
                : switch (limit.kind()) {
                    case NO_CONVERTER -> "has no converter" + detail;
                    case CONVERTER_FAILS -> "makes its converter raise " + reason;
                    case LOWERING_FAILS -> "makes the backend raise " + reason;
                    case FROZEN_SIZE ->
                        "fixes a dynamic size at the example's value when it is lowered, so an input of another size fails"
                                + (reason.isEmpty() ? "" : "; " + reason);
                    case NO_KERNEL ->
                        (reason.isEmpty() ? "has no kernel in the runtime" : "needs the kernel " + reason)
                                + ", so the app fails to load the program";
                    case NO_DELEGATE ->
                        "needs the delegate " + reason
                                + ", which the runtime does not have, so the app fails to load the program";
                    case KERNEL_REFUSES -> "is refused by its kernel, so the app loads it and fails to run it" + detail;
                    case DELEGATE_FAILS -> "is taken by the delegate, which then fails" + detail;
                    case CONVERSION_FAILS -> "cannot be converted to this opset" + detail;
                    case FORBIDDEN -> "is forbidden by the profile" + detail;
                    default -> "is refused" + detail;
                };
    }

    /** With the call's own values in place of the terms; nothing if one of them is not known. */
    private static String detail(String template, Call call) {
        StringBuilder detail = new StringBuilder(" ");
        Matcher term = TERM.matcher(template);
        while (term.find()) {
            Object value = Condition.recorded(term.group(1)).value(call);
            if (Call.leaves(value).stream().anyMatch(leaf -> leaf == null || leaf instanceof Unknown)) {
                return "";
            }
            term.appendReplacement(detail, Matcher.quoteReplacement(String.valueOf(value)));
        }
        return template.isEmpty() ? "" : term.appendTail(detail).toString();
    }
}
