package dev.opcompat.internal.fix;

import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.Profile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the recorder has really run on one backend. Nothing else is offered for it. */
final class Proofs {
    private static final Map<String, Proofs> BY_BACKEND = new ConcurrentHashMap<>();
    private static final Proofs NONE = new Proofs(null);

    /**
     * A line of a backend's file.
     *
     * @param cases for a cast, operators; otherwise {@link CallTypes}
     * @param failed the cases that did not pass, each with its error, for whoever improves the recipe
     */
    private record Proof(String digest, String recordedWith, List<String> cases, Map<String, String> failed) {}

    private final @Nullable OperatorLines lines;
    private final Map<String, List<String>> cases = new ConcurrentHashMap<>();

    private Proofs(@Nullable OperatorLines lines) {
        this.lines = lines;
    }

    /** Every version and variant of a backend shares them, as does a user's profile that extends it. */
    static Proofs of(Profile profile) {
        String name = BundledProfiles.nameOf(profile.id());
        return BundledProfiles.names().contains(name) ? of(name) : ofExtended(profile);
    }

    /** An exporter has the proofs of a runtime that comes after it. */
    private static Proofs of(String backend) {
        return BY_BACKEND.computeIfAbsent(
                backend,
                unused -> Stream.concat(
                                Stream.of(backend),
                                BundledProfiles.names().stream()
                                        .filter(later -> BundledProfiles.precedes(backend, later)))
                        .flatMap(name -> Stream.ofNullable(Recipes.resource("proofs/" + name + ".json")))
                        .map(bytes -> new Proofs(new OperatorLines(bytes)))
                        .findFirst()
                        .orElse(NONE));
    }

    private static Proofs ofExtended(Profile profile) {
        return BundledProfiles.ids().stream()
                .map(BundledProfiles::get)
                .filter(base ->
                        base.traits().recordedWith().equals(profile.traits().recordedWith())
                                && base.buildsEngines() == profile.buildsEngines())
                .findFirst()
                .map(base -> of(BundledProfiles.nameOf(base.id())))
                .orElse(NONE);
    }

    boolean isEmpty() {
        return lines == null;
    }

    /** None if the function has changed since it was proven. */
    List<String> casesOf(String function) {
        return cases.computeIfAbsent(function, unused -> {
            Proof proof = lines == null ? null : lines.find(function, Proof.class);
            return proof != null
                            && proof.digest().equals(Recipes.function(function).digest())
                    ? proof.cases()
                    : List.of();
        });
    }
}
