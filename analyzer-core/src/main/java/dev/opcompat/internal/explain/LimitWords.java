package dev.opcompat.internal.explain;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.UsualCalls;
import dev.opcompat.internal.lowering.Reasons;
import dev.opcompat.internal.profile.Limit;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.FindingKind;
import java.util.List;
import java.util.stream.Collectors;

/** Says as one limit the obstacles that differ only in the refused operator and in the route to it. */
final class LimitWords {
    /** A longer condition is a fit to many recorded calls, which no reader could hold against their own. */
    private static final int LONGEST_CLAUSE = 220;

    private static final int MOST_NAMED = 5;

    private final Profile profile;
    private final UsualCalls usual;
    private final List<Obstacle> group;
    private final Obstacle first;
    private final boolean rare;

    LimitWords(Profile profile, UsualCalls usual, List<Obstacle> group, boolean rare) {
        this.profile = profile;
        this.usual = usual;
        this.group = group;
        this.first = group.get(0);
        this.rare = rare;
    }

    /** An operator needs company if the backend takes it only within a pattern of calls. */
    Explanation.Limit limit(boolean needsCompany) {
        Condition route = route();
        Condition when = first.when().isAlways() || usual.neverMeet(route) ? route : first.when();
        return new Explanation.Limit(
                when.isAlways() ? "" : when.toString(),
                first.limit().kind(),
                first.refused(),
                reason(first.limit(), first.isLowered()),
                first.impact(),
                rare,
                summary(route)
                        + (needsCompany && !rare
                                ? " That is unless it is part of a pattern that the backend takes whole, such as a quantized layer."
                                : ""));
    }

    private Condition route() {
        List<Condition> routes = group.stream().map(Obstacle::route).toList();
        return usual.alwaysMeetOneOf(routes)
                ? Condition.ALWAYS
                : Condition.recorded(
                        routes.stream().map(Condition::toString).distinct().collect(Collectors.joining(" or ")));
    }

    private String summary(Condition route) {
        Limit limit = first.limit();
        Condition when = first.when();
        if (first.isUnrecorded()
                && when.toString().startsWith("dtype(")
                && !when.strings().isEmpty()) {
            return "It was recorded only with " + String.join(", ", when.strings()) + at() + ".";
        }
        boolean saysWhen = !limit.reason().isEmpty()
                && (limit.kind() == FindingKind.CONDITION_NOT_MET || limit.kind() == FindingKind.DYNAMIC_SHAPE);
        if (saysWhen && first.isSure() && !when.isAlways()) {
            return declared(usual.neverMeet(route) ? route : Condition.ALWAYS);
        }
        // Any doubt goes into the opening words.
        Limit sure = new Limit(limit.when(), limit.kind(), limit.reason(), "", "", Limit.Basis.RECORDED);
        if (!first.isLowered()) {
            return opened(route.and(when), reason(sure, false));
        }
        String sentence = opened(route, reason(sure, true));
        if (!when.isAlways()) {
            String clause = usual.lowered().inWords(when);
            sentence += " That happens " + (isReadable(clause) ? "when " + clause + "." : "for some calls.");
        }
        List<String> others = refused().subList(1, refused().size());
        return others.isEmpty() ? sentence : sentence + " The same holds for " + named(others) + ".";
    }

    /** A limit whose reason is its condition in the backend's words, such as "k must be at most 3840". */
    private String declared(Condition calls) {
        String reason = first.limit().reason().replaceFirst("\\.$", "");
        boolean isSentence = Character.isUpperCase(reason.charAt(0));
        if (isSentence && rare && calls.isAlways()) {
            return reason + "."; // It holds for the whole backend, so the operator that meets it is of no interest.
        }
        String subject = calls.isAlways() ? "Some calls are refused: " : "It can be refused: ";
        return opened(calls, (isSentence ? "" : subject) + reason + at() + ".");
    }

    private String at() {
        return first.isLowered() ? " (after lowering to " + named(refused()) + ")" : "";
    }

    private String reason(Limit limit, boolean lowered) {
        Operator saved = first.chain().get(0);
        return Reasons.of(profile, first.stage(), limit, lowered ? List.of(saved, first.refused()) : List.of(saved));
    }

    /** With the calls that it is about in front. */
    private String opened(Condition calls, String sentence) {
        boolean isSure = first.isSure() || first.isUnrecorded();
        if (calls.isAlways() && isSure) {
            return sentence;
        }
        String clause = calls.isAlways() ? "" : usual.inWords(calls);
        String opening = clause.isEmpty() || !isReadable(clause)
                ? "For some calls, "
                : (isSure ? "When " : "For some calls where ") + clause + ", ";
        boolean startsWithAName = !sentence.startsWith("It ") && !sentence.startsWith("What ");
        return opening
                + (startsWithAName ? sentence : Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1));
    }

    private static boolean isReadable(String clause) {
        return clause.length() <= LONGEST_CLAUSE;
    }

    private List<String> refused() {
        return group.stream().map(each -> each.refused().toString()).distinct().toList();
    }

    private static String named(List<String> operators) {
        int more = operators.size() - MOST_NAMED;
        return more > 0
                ? String.join(", ", operators.subList(0, MOST_NAMED)) + " and " + more + " more"
                : String.join(", ", operators);
    }
}
