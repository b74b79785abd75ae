package dev.opcompat.internal.profile;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.text.Problems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns what users write for a backend into a {@link Profile}: a bundled id, or the path of a YAML file. */
public final class Profiles {
    private Profiles() {}

    /**
     * Each profile once, in the given order; with none given, the newest version of every bundled backend.
     *
     * @param baseFolder what paths are relative to; null for the working directory
     * @throws OpcompatException with every mistake in the names and in the files
     */
    public static List<Profile> resolve(List<String> backends, @Nullable Path baseFolder) {
        Map<String, Profile> byId = new LinkedHashMap<>();
        List<String> mistakes = new ArrayList<>();
        for (String backend : backends.isEmpty() ? BundledProfiles.names() : backends) {
            try {
                Profile profile =
                        isFile(backend) ? UserProfiles.read(backend, baseFolder) : BundledProfiles.get(backend);
                Profile earlier = byId.putIfAbsent(profile.id(), profile);
                if (earlier != null && !earlier.revision().equals(profile.revision())) {
                    mistakes.add(backend + ": another of the backends is also called " + Problems.quote(profile.id())
                            + ". Give each profile a 'name' of its own.");
                }
            } catch (OpcompatException e) {
                mistakes.add(String.valueOf(e.getMessage()));
            }
        }
        if (!mistakes.isEmpty()) {
            throw new OpcompatException(String.join("\n", mistakes));
        }
        return List.copyOf(byId.values());
    }

    static boolean isFile(String backend) {
        String name = backend.strip().toLowerCase(Locale.ROOT);
        return name.endsWith(".yaml") || name.endsWith(".yml") || name.contains("/") || name.contains("\\");
    }
}
