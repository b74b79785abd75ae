package dev.opcompat.internal.assess;

import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * How a program fares on the bundled profiles that advice may point to. Most of them refuse a finding's calls too, and
 * the start of a large program is enough to show that. A yes always comes from lowering all of it.
 */
final class Elsewhere {
    private static final int SHORTEST_START = 256;

    /** A pattern may take a call together with those that follow it. */
    private static final int CALLS_AFTER = 64;

    private record Outcome(Set<SavedCall> refused, boolean isBlocked) {
        static Outcome of(List<Diagnostic> diagnostics) {
            Set<SavedCall> refused = diagnostics.stream()
                    .filter(each -> each.refusal().impact() != Severity.WARNING
                            || each.refusal().onlyIfDynamic())
                    .map(Diagnostic::origin)
                    .collect(Collectors.toSet());
            return new Outcome(refused, LoweredGraph.verdictOf(diagnostics) == Verdict.BLOCKED);
        }
    }

    private final ModelGraph model;
    private final Function<Profile, List<Diagnostic>> diagnostics;
    private final Map<Integer, ModelGraph> starts = new ConcurrentHashMap<>();
    private final Map<String, Outcome> outcomes = new ConcurrentHashMap<>();

    /** The function lowers the whole program. */
    Elsewhere(ModelGraph model, Function<Profile, List<Diagnostic>> diagnostics) {
        this.model = model;
        this.diagnostics = diagnostics;
    }

    /** The calls are in the order of the program. */
    boolean takes(Profile profile, Set<SavedCall> calls) {
        return !refusesEarly(profile, calls.iterator().next())
                && calls.stream().noneMatch(onWhole(profile).refused()::contains);
    }

    boolean isBlocked(Profile profile) {
        return onWhole(profile).isBlocked();
    }

    private Outcome onWhole(Profile profile) {
        return outcomes.computeIfAbsent(profile.id(), unused -> Outcome.of(diagnostics.apply(profile)));
    }

    /** Lengths are powers of two, so that many findings share a few lowerings. */
    private boolean refusesEarly(Profile profile, SavedCall call) {
        int length = Math.max(SHORTEST_START, 2 * Integer.highestOneBit(call.position() + CALLS_AFTER));
        if (4L * length > model.asSaved().operations().size()) {
            return false;
        }
        ModelGraph start = starts.computeIfAbsent(length, unused -> model.mapped(graph -> graph.upTo(length)));
        return outcomes.computeIfAbsent(
                        profile.id() + " up to " + length,
                        unused -> Outcome.of(Conversion.by(profile).lower(start).diagnostics()))
                .refused()
                .contains(call);
    }
}
