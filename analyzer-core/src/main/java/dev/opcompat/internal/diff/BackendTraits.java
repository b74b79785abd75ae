package dev.opcompat.internal.diff;

import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.profile.Profile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a comparison needs to know of the backends that reports and snapshots name only by their ids. */
public final class BackendTraits {
    public static final BackendTraits BUNDLED = new BackendTraits(List.of());

    private final List<Profile> chosen;

    /** Knows these profiles, and the bundled ones. */
    public BackendTraits(List<Profile> chosen) {
        this.chosen = List.copyOf(chosen);
    }

    boolean feedsByName(String id) {
        return profile(id).filter(profile -> profile.traits().feedsByName()).isPresent();
    }

    boolean buildsEngines(String id) {
        return profile(id).filter(Profile::buildsEngines).isPresent();
    }

    private Optional<Profile> profile(String id) {
        return chosen.stream()
                .filter(profile -> profile.id().equalsIgnoreCase(id))
                .findFirst()
                .or(() -> Optional.of(BundledProfiles.nameOf(id.toLowerCase(Locale.ROOT)))
                        .filter(BundledProfiles.names()::contains)
                        .map(BundledProfiles::get));
    }
}
