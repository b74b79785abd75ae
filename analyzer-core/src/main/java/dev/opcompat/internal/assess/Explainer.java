package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.Converter;
import dev.opcompat.internal.profile.Failure;
import dev.opcompat.internal.profile.Lowering;
import dev.opcompat.internal.profile.OperatorNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.profile.Rule;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.report.FindingKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Tells what a profile says, with no program at hand. */
public final class Explainer {
    private Explainer() {}

    public static Backend describe(Profile profile) {
        String id = profile.id();
        List<String> versions = BundledProfiles.versionsOf(BundledProfiles.nameOf(id));
        boolean bundled = versions.contains(id);
        return new Backend(
                id,
                profile.traits().title(),
                profile.revision(),
                bundled && versions.get(0).equals(id),
                profile.traits().blocks(),
                bundled ? BundledProfiles.variantsOf(id) : List.of(),
                bundled ? BundledProfiles.defaultVariantOf(id) : "",
                profile.traits().recordedWith());
    }

    /** Each overload that the name stands for. */
    public static List<Explanation> explain(String name, List<Profile> profiles) {
        Set<Operator> known = new TreeSet<>();
        profiles.forEach(profile -> known.addAll(profile.operators()));
        List<Operator> matching = new OperatorNames(known).matching(name);
        // Programs seldom hold out= overloads, and there are as many of them as of all others.
        List<Operator> usual = matching.stream().filter(Explainer::isUsual).toList();
        return (usual.isEmpty() ? matching : usual)
                .stream().map(operator -> explain(operator, profiles)).toList();
    }

    public static List<Explanation> explainAll(Collection<Operator> also, List<Profile> profiles) {
        Set<Operator> all = new HashSet<>(also);
        profiles.forEach(profile -> all.addAll(profile.operators()));
        return all.stream()
                .sorted()
                .map(operator -> explain(operator, profiles))
                .toList();
    }

    public static Explanation explain(Operator operator, List<Profile> profiles) {
        String schema = Catalog.bundled()
                .find(operator)
                .map(entry -> entry.schema().toString())
                .orElse("");
        return new Explanation(
                operator,
                schema,
                profiles.stream().map(profile -> on(profile, operator)).toList());
    }

    private static boolean isUsual(Operator operator) {
        return Catalog.bundled()
                .find(operator)
                .map(entry -> entry.schema().outArguments().isEmpty())
                .orElse(false);
    }

    public static OnBackend on(Profile profile, Operator operator) {
        Rule own = profile.rule(operator);
        Rule rule = profile.deciding(own);
        boolean isOwn = rule.operator().equals(operator);
        Set<Operator> lowersTo = new LinkedHashSet<>(isOwn ? List.of() : List.of(rule.operator()));
        Set<Failure> failures = new LinkedHashSet<>(own.failures());
        failures.addAll(rule.failures());
        boolean alwaysFails = failures.stream().anyMatch(Explainer::isCertain);
        boolean someLoweringPasses = false;
        for (Lowering lowering : rule.lowerings()) {
            lowersTo.addAll(lowering.operators());
            lowersTo.addAll(lowering.also());
            List<Failure> ofLowering = new ArrayList<>(lowering.failures());
            ofLowering.addAll(lowering.kept() && !lowering.stops(rule.operator()) ? ofConverter(rule) : List.of());
            someLoweringPasses |= ofLowering.stream().noneMatch(Explainer::isCertain);
            Condition chosen = whenChosen(lowering, rule.lowerings());
            ofLowering.forEach(failure -> failures.add(failure.onlyWhen(chosen.and(failure.when()))));
        }
        lowersTo.remove(operator);
        Support support = alwaysFails || !someLoweringPasses ? Support.UNSUPPORTED : supportDespite(failures);
        boolean converted = isOwn
                && own.converter() != null
                && own.lowerings().stream()
                        .anyMatch(lowering ->
                                lowering.kept() || lowering.operators().contains(operator));
        List<Limit> limits = failures.stream()
                .map(failure -> limit(operator, failure, profile))
                .distinct()
                .toList();
        return new OnBackend(profile.id(), support, converted, List.copyOf(lowersTo), limits);
    }

    private static boolean isCertain(Failure failure) {
        return failure.when().isAlways() && !failure.uncertain();
    }

    private static Support supportDespite(Set<Failure> failures) {
        if (failures.stream().anyMatch(failure -> failure.kind() == FindingKind.UNRECORDED)) {
            return Support.UNRECORDED;
        }
        return failures.stream().allMatch(failure -> failure.when().isExotic())
                ? Support.SUPPORTED
                : Support.CONDITIONAL;
    }

    /** Lowerings are tried in order, so the last applies where no other does. */
    private static Condition whenChosen(Lowering lowering, List<Lowering> all) {
        Condition chosen = lowering.when();
        for (Lowering earlier : chosen.isAlways() ? all.subList(0, all.size() - 1) : List.<Lowering>of()) {
            chosen = chosen.and(earlier.when().negated());
        }
        return chosen;
    }

    private static List<Failure> ofConverter(Rule rule) {
        Converter converter = rule.converter();
        if (converter == null) {
            return List.of(Failure.of(rule.operator(), FindingKind.NO_CONVERTER, ""));
        }
        List<Failure> failures = new ArrayList<>();
        for (Converter.Refusal refusal : converter.refusals()) {
            failures.add(Failure.of(rule.operator(), FindingKind.CONDITION_NOT_MET, refusal.reason())
                    .onlyWhen(refusal.when()));
        }
        if (converter.staticOnly()) {
            failures.add(Failure.of(rule.operator(), FindingKind.DYNAMIC_SHAPE, Converter.STATIC_ONLY)
                    .onlyWhen(Condition.DYNAMIC));
        }
        return failures;
    }

    private static Limit limit(Operator saved, Failure failure, Profile profile) {
        List<Operator> chain =
                List.of(saved, failure.operator()).stream().distinct().toList();
        Refusal refusal = new Refusal(failure.kind(), chain, failure.reason(), "", failure.uncertain());
        String when = failure.when().isAlways() ? "" : failure.when().toString();
        return new Limit(when, failure.kind(), failure.operator(), Reasons.of(refusal, profile.traits()));
    }
}
