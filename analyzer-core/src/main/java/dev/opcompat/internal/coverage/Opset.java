package dev.opcompat.internal.coverage;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.OperatorSet;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.profile.OperatorNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An operator set: one of PyTorch's, or a user's text file of names. Its members are sorted. */
record Opset(String name, List<Operator> members) {

    static Opset resolve(String typed, List<Profile> profiles, @Nullable Path baseFolder) {
        List<String> names = new ArrayList<>();
        for (OperatorSet set : OperatorSet.values()) {
            String name = set.name().toLowerCase(Locale.ROOT);
            if (name.equalsIgnoreCase(typed.strip())) {
                return new Opset(name, Catalog.bundled().members(set));
            }
            names.add(name);
        }
        Path file = existing(typed, baseFolder);
        if (file == null) {
            throw new OpcompatException("The operator set " + Problems.quote(typed) + " is neither one of "
                    + String.join(", ", names) + ", nor a file." + Suggestions.didYouMean(typed, names));
        }
        return new Opset(typed.replace('\\', '/'), read(file, typed, profiles));
    }

    private static @Nullable Path existing(String typed, @Nullable Path baseFolder) {
        try {
            Path file = FileNames.resolve(baseFolder, typed);
            return !typed.isBlank() && Files.exists(file) ? file : null;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** Names stand one to a line, or apart by commas or spaces, and {@code #} starts a comment. */
    private static List<Operator> read(Path file, String label, List<Profile> profiles) {
        Set<Operator> known = new HashSet<>(Catalog.bundled().operators());
        profiles.forEach(profile -> known.addAll(profile.operators()));
        OperatorNames names = new OperatorNames(new TreeSet<>(known));
        Problems problems = new Problems();
        Set<Operator> members = new TreeSet<>();
        List<String> lines = TextFiles.read(file).lines().toList();
        for (int index = 0; index < lines.size(); index++) {
            for (String name : lines.get(index).replaceFirst("#.*", "").split("[,\\h]+", -1)) {
                try {
                    members.addAll(name.isEmpty() ? List.of() : names.matching(name));
                } catch (OpcompatException e) {
                    problems.add(new Location(label, index + 1), String.valueOf(e.getMessage()));
                }
            }
        }
        problems.throwIfAny();
        if (members.isEmpty()) {
            throw new OpcompatException(label + ": lists no operator. Write one a line, like aten.add.Tensor.");
        }
        return List.copyOf(members);
    }
}
