package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.PythonNames;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.OperatorNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.OnBackend;
import java.util.Collection;
import java.util.HashSet;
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
                profile.blocks(),
                bundled ? BundledProfiles.variantsOf(id) : List.of(),
                bundled ? BundledProfiles.defaultVariantOf(id) : "",
                profile.traits().recordedWith());
    }

    /** Each overload that an operator's name stands for, or each operator that a name in Python is exported as. */
    public static List<Explanation> explain(String name, List<Profile> profiles) {
        Set<Operator> known = new TreeSet<>();
        profiles.forEach(profile -> known.addAll(profile.operators()));
        boolean isOperator = known.stream().anyMatch(each -> each.packetName().equals("aten." + name.strip()));
        List<Operator> exported = isOperator ? List.of() : PythonNames.operatorsOf(name);
        if (!exported.isEmpty()) {
            return exported.stream()
                    .map(operator -> explain(operator, profiles))
                    .toList();
        } else if (PythonNames.isPythonName(name)) {
            throw PythonNames.unknown(name);
        }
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
        return OperatorLimits.of(profile, operator);
    }
}
