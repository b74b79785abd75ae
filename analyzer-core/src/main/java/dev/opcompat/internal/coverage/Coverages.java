package dev.opcompat.internal.coverage;

import dev.opcompat.Operator;
import dev.opcompat.internal.assess.DispatchFailures;
import dev.opcompat.internal.assess.Explainer;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Coverage.Status;
import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.OnBackend;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives each operator of a set its status on a backend. */
public final class Coverages {
    private Coverages() {}

    /** One for each profile. The set is a bundled one's name, or the path of a list. */
    public static List<Coverage> of(List<Profile> profiles, String opset, @Nullable Path baseFolder) {
        Opset set = Opset.resolve(opset, profiles, baseFolder);
        return profiles.stream().map(profile -> of(profile, set)).toList();
    }

    /**
     * The operators whose status or support is not the same on all the backends: for each, its entry on every one.
     *
     * @throws IllegalArgumentException if they are not about the same operators
     */
    public static List<List<Coverage.Entry>> differences(List<Coverage> coverages) {
        if (coverages.stream().map(Coverages::members).distinct().count() > 1) {
            throw new IllegalArgumentException("Only coverages of one operator set can be compared");
        }
        int size = coverages.isEmpty() ? 0 : coverages.get(0).operators().size();
        return IntStream.range(0, size)
                .mapToObj(index -> coverages.stream()
                        .map(each -> each.operators().get(index))
                        .toList())
                .filter(entries -> entries.stream()
                        .anyMatch(entry -> entry.status() != entries.get(0).status()
                                || entry.support() != entries.get(0).support()))
                .toList();
    }

    private static List<Operator> members(Coverage coverage) {
        return coverage.operators().stream().map(Coverage.Entry::operator).toList();
    }

    private static Coverage of(Profile profile, Opset set) {
        List<Coverage.Entry> entries =
                set.members().stream().map(operator -> entry(profile, operator)).toList();
        return new Coverage(profile.id(), set.name(), entries);
    }

    private static Coverage.Entry entry(Profile profile, Operator operator) {
        OnBackend on = Explainer.on(profile, operator);
        String schema = Catalog.bundled()
                .find(operator)
                .map(entry -> entry.schema().toString().replaceFirst("::", "."))
                .orElse("");
        // Nearly every operator has rare limits, which would bury the others.
        List<Limit> limits = on.limits().stream().filter(limit -> !limit.rare()).toList();
        return new Coverage.Entry(operator, schema, statusOf(profile, operator), on.support(), on.lowersTo(), limits);
    }

    /** Decompositions run before converters are looked for, so they win. */
    private static Status statusOf(Profile profile, Operator operator) {
        if (profile.stages().get(0).rule(operator).decomposed()) {
            return Status.LOWERED;
        } else if (!DispatchFailures.hasConverter(profile, operator)) {
            return Status.FALLBACK;
        }
        return profile.converting().rule(operator).legacy() ? Status.LEGACY_CONVERTED : Status.CONVERTED;
    }
}
