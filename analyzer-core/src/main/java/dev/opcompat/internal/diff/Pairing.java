package dev.opcompat.internal.diff;

import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.report.Snapshot;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The one rule by which a check, a diff and a site find the earlier version of each model. The first that applies holds:
 *
 * <ol>
 *   <li>The earlier name is the model's name, or a longer end of its path: {@code x/model} for {@code e/x/model.pt2}.
 *   <li>Each side has one model.
 *   <li>Of those still unpaired, just one on each side has this name, apart from its folder, or else also apart from
 *       letter case and a version at its end.
 * </ol>
 *
 * The last two mean that the model was renamed, unless the user chose the earlier file for it.
 */
public final class Pairing {
    /** As in m1_v2 and model-1.4, but not in resnet18. A .pte keeps its extension, and a program its own name. */
    private static final Pattern VERSION = Pattern.compile("(?:[-_. ]v?\\d+)++(?=\\.pte|\\.onnx|:|$)");

    /** A file's only program is named after the file. When a second is added, the first gets one of these names. */
    private static final Pattern FIRST_PROGRAM = Pattern.compile(":(forward|model)$");

    record Counterpart(Snapshot program, boolean renamed) {}

    private final Map<String, Snapshot> unpaired = new LinkedHashMap<>();
    private final Map<String, Counterpart> byLaterName = new HashMap<>();

    /** The paths resolve the later programs' files. */
    Pairing(Side before, Side after, ProgramFiles paths) {
        before.programs().forEach(program -> unpaired.put(program.name(), program));
        knownNames(after.programs(), List.copyOf(unpaired.keySet()), paths)
                .forEach((later, earlier) -> pair(later, earlier, false));
        // A file that could not be read may be the true counterpart.
        if (!before.problems().isEmpty() || !after.problems().isEmpty()) {
            return;
        }
        if (before.programs().size() == 1
                && after.programs().size() == 1
                && before.source() != Side.Source.FOLDER_AROUND_THE_OTHER) {
            pairIfUnique(after, name -> "", before.source() != Side.Source.FILE);
        }
        pairIfUnique(after, Pairing::withoutFolder, true);
        pairIfUnique(after, Pairing::stem, true);
    }

    Optional<Counterpart> counterpartOf(Snapshot later) {
        return Optional.ofNullable(byLaterName.get(later.name()));
    }

    /** The earlier programs that have no later version. */
    List<Snapshot> unpaired() {
        return List.copyOf(unpaired.values());
    }

    /**
     * The name that a baseline already knows each program by, if it does, by the program's own name. It depends on which
     * folders were given whether a name starts with some of them, so the longest that fits the file's path holds.
     */
    public static Map<String, String> knownNames(
            List<Snapshot> programs, Collection<String> known, ProgramFiles paths) {
        Map<String, String> unclaimed = new HashMap<>();
        known.forEach(name -> unclaimed.putIfAbsent(composed(name), name));
        Set<String> ownNames =
                programs.stream().map(program -> composed(program.name())).collect(Collectors.toSet());
        Map<String, String> names = new HashMap<>();
        for (Snapshot program : programs) {
            String own = composed(program.name());
            spellings(program, paths).stream()
                    .map(Pairing::composed)
                    .filter(name -> unclaimed.containsKey(name) && (name.equals(own) || !ownNames.contains(name)))
                    .findFirst()
                    .ifPresent(name -> names.put(program.name(), unclaimed.remove(name)));
        }
        return names;
    }

    /** Its name with all the folders above it in front, then with one fewer, and so on down to the name itself. */
    private static List<String> spellings(Snapshot program, ProgramFiles paths) {
        String name = program.name();
        List<String> spellings = new ArrayList<>(List.of(name));
        try {
            Path file = paths.fileOf(program.file()).toAbsolutePath().normalize();
            long foldersInName = folderOf(name).chars().filter(c -> c == '/').count();
            for (int at = file.getNameCount() - 2 - (int) foldersInName; at >= 0; at--) {
                spellings.add(0, FileNames.text(file.getName(at)) + "/" + spellings.get(0));
            }
        } catch (InvalidPathException notOnDisk) {
            // A snapshot in an archive has only its name.
        }
        return spellings;
    }

    private void pairIfUnique(Side after, UnaryOperator<String> key, boolean renamed) {
        Map<String, List<String>> earlier = unpaired.keySet().stream().collect(Collectors.groupingBy(key));
        after.programs().stream()
                .map(Snapshot::name)
                .filter(name -> !byLaterName.containsKey(name))
                .collect(Collectors.groupingBy(key))
                .forEach((shared, later) -> {
                    List<String> candidates = earlier.getOrDefault(shared, List.of());
                    if (later.size() == 1 && candidates.size() == 1) {
                        pair(later.get(0), candidates.get(0), renamed);
                    }
                });
    }

    private void pair(String later, String earlier, boolean renamed) {
        Optional.ofNullable(unpaired.remove(earlier))
                .ifPresent(program -> byLaterName.put(later, new Counterpart(program, renamed)));
    }

    /** With its last slash. What follows a colon is a name from inside an archive, where a slash is no folder. */
    private static String folderOf(String name) {
        int colon = name.indexOf(':');
        return name.substring(0, name.lastIndexOf('/', colon < 0 ? name.length() : colon) + 1);
    }

    private static String withoutFolder(String name) {
        return composed(name.substring(folderOf(name).length()));
    }

    private static String stem(String name) {
        String plain = FIRST_PROGRAM.matcher(withoutFolder(name)).replaceFirst("");
        return VERSION.matcher(plain.toLowerCase(Locale.ROOT)).replaceFirst("").replace('-', '_');
    }

    /** macOS writes an accent apart from its letter in a file's name, and Git may not. */
    private static String composed(String name) {
        return Normalizer.normalize(name, Normalizer.Form.NFC);
    }
}
