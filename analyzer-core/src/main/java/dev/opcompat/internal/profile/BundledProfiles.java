package dev.opcompat.internal.profile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Checksums;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The profiles that ship in the jar. An id is {@code name[@version][+variant]}; each is read once, when first used. */
public final class BundledProfiles {
    /** No backend, but the lowering under every profile that is a list of kernels. */
    private static final String COMPOSITE = "composite";

    private static final List<String> LISTED = index();
    private static final Map<String, Described> FILES = new HashMap<>();
    private static final Map<String, Profile> PROFILES = new HashMap<>();

    private record Described(ProfileJson profile, String checksum) {}

    private BundledProfiles() {}

    /** Every id, backend by backend, newest version first. */
    public static List<String> ids() {
        List<String> ids = new ArrayList<>();
        for (String id : LISTED) {
            if (!nameOf(id).equals(COMPOSITE)) {
                ids.add(id);
            }
        }
        return ids;
    }

    /** The ids of one backend, newest first; empty if there is no such backend. */
    public static List<String> versionsOf(String name) {
        List<String> ids = new ArrayList<>();
        for (String id : LISTED) {
            if (nameOf(id).equals(name)) {
                ids.add(id);
            }
        }
        return ids;
    }

    /** The backends, without versions. */
    public static List<String> names() {
        Set<String> names = new LinkedHashSet<>();
        for (String id : ids()) {
            names.add(nameOf(id));
        }
        return List.copyOf(names);
    }

    /** The backend in an id: {@code onnx} for {@code onnx@2.13+opset23}. */
    public static String nameOf(String id) {
        return before('@', before('+', id));
    }

    /** The other settings that a profile was recorded under, such as {@code opset23}, its default among them. */
    public static List<String> variantsOf(String id) {
        return file(before('+', id)).profile().variants();
    }

    /** The variant that an id without one stands for; empty if the profile has no variants. */
    public static String defaultVariantOf(String id) {
        return file(before('+', id)).profile().defaultVariant();
    }

    /** Whether the variant is made from the result of another, and so takes no call that the other refuses. */
    public static boolean isDerived(String id, String variant) {
        return file(before('+', id)).profile().derivedVariants().containsKey(variant);
    }

    /** Whether the first profile is no more than the first stages of some version of the second. */
    public static boolean precedes(String name, String other) {
        return versionsOf(nameOf(other)).stream()
                .limit(1)
                .anyMatch(id -> nameOf(file(id).profile().after()).equals(name));
    }

    /** The backends, or all if there are none, with a version put to each bare name that the map has one for. */
    public static List<String> atVersions(List<String> backends, Map<String, String> versions) {
        List<String> ids = new ArrayList<>();
        for (String backend : backends.isEmpty() ? names() : backends) {
            String typed = backend.strip().toLowerCase(Locale.ROOT);
            String name = before('+', typed);
            ids.add(
                    versions.containsKey(name)
                            ? name + "@" + versions.get(name) + typed.substring(name.length())
                            : backend);
        }
        return ids;
    }

    static Profile composite() {
        return load(versionsOf(COMPOSITE).get(0), "");
    }

    /**
     * Finds a profile, in any letter case. A bare name is the newest version.
     *
     * @throws OpcompatException if there is none, with what was probably meant
     */
    public static Profile get(String typed) {
        String wanted = typed.strip().toLowerCase(Locale.ROOT);
        String name = nameOf(wanted);
        List<String> versions = versionsOf(name);
        if (versions.isEmpty() || name.equals(COMPOSITE)) {
            throw new OpcompatException("There is no backend " + Problems.quote(typed) + "."
                    + Suggestions.didYouMean(name, names()) + " The backends are " + String.join(", ", names())
                    + "; the name of a profile of your own ends in .yaml.");
        }
        String named = wanted.indexOf('@') < 0 ? versions.get(0) : withoutPatch(before('+', wanted));
        String id = versions.contains(named) ? named : standInFor(named, versions);
        if (!versions.contains(id)) {
            throw new OpcompatException("There is no profile " + Problems.quote(typed) + ". The recorded versions are "
                    + String.join(", ", versions) + ".");
        }
        String variant = wanted.indexOf('+') < 0 ? "" : wanted.substring(wanted.indexOf('+') + 1);
        if (wanted.indexOf('+') >= 0 && !variantsOf(id).contains(variant)) {
            String known = variantsOf(id).isEmpty() ? "none" : String.join(", ", variantsOf(id));
            throw new OpcompatException(id + " has no variant " + Problems.quote(variant) + ". It has " + known + ".");
        }
        Profile profile = load(id, variant);
        return id.equals(named)
                ? profile
                : profile.noting(named + " is not recorded, so the nearest older version, " + id
                        + ", stands in. It may refuse what yours takes.");
    }

    /** The nearest older version, if that may stand in; otherwise the id itself. */
    private static String standInFor(String id, List<String> newestFirst) {
        if (!id.matches("[^@]*@\\d{1,9}\\.\\d{1,9}")) {
            return id;
        }
        return newestFirst.stream()
                .filter(each -> Arrays.compare(numbersOf(each), numbersOf(id)) < 0)
                .findFirst()
                .filter(each -> file(each).profile().servesLaterVersions())
                .orElse(id);
    }

    private static int[] numbersOf(String id) {
        return Arrays.stream(id.substring(id.indexOf('@') + 1).split("\\.", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private static synchronized Profile load(String id, String variant) {
        String fullId = variant.isEmpty() ? id : id + "+" + variant;
        Profile profile = PROFILES.get(fullId);
        if (profile == null) {
            profile = RecordedStages.profile(file(id).profile(), file(id).checksum(), variant);
            PROFILES.put(fullId, profile);
        }
        return profile;
    }

    private static synchronized Described file(String id) {
        Described described = FILES.get(id);
        if (described == null) {
            byte[] json = resource(id + "/profile.json");
            ProfileJson own = OperatorLines.read(json, 0, ProfileJson.class);
            byte[] derived = OperatorLines.resource(BundledProfiles.class, id + "/derived.json");
            own = derived == null ? own : own.deriving(OperatorLines.read(derived, 0, ProfileJson.class));
            Described first = own.after().isEmpty() ? null : file(own.after());
            described = first == null
                    ? new Described(own, Checksums.of(json))
                    : new Described(own.following(first.profile()), first.checksum() + Checksums.of(json));
            FILES.put(id, described);
        }
        return described;
    }

    /** People paste whole version numbers, and a patch release keeps its operators. */
    private static String withoutPatch(String id) {
        int patch = id.indexOf('.', id.indexOf('.') + 1);
        return patch < 0 ? id : id.substring(0, patch);
    }

    private static String before(char separator, String text) {
        int at = text.indexOf(separator);
        return at < 0 ? text : text.substring(0, at);
    }

    private static List<String> index() {
        List<String> ids = new ArrayList<>();
        for (String line : new String(resource("bundled.txt"), US_ASCII).split("\n", -1)) {
            if (!line.isBlank() && !line.startsWith("#")) {
                ids.add(line.strip());
            }
        }
        return List.copyOf(ids);
    }

    static byte[] resource(String name) {
        return Objects.requireNonNull(OperatorLines.resource(BundledProfiles.class, name), "The jar lacks " + name);
    }
}
