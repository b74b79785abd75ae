package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.RealPaths;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the files that users' profiles are made of, even if a profile has mistakes and cannot be used. */
public final class ProfileSources {
    private final Map<Path, Path> byRealPath = new LinkedHashMap<>();

    private ProfileSources() {}

    /** The profiles among these backends, and every file that they name in turn, such as one that they extend. */
    public static List<Path> of(List<String> backends, @Nullable Path baseFolder) {
        ProfileSources sources = new ProfileSources();
        backends.forEach(backend -> sources.add(backend, baseFolder));
        return List.copyOf(sources.byRealPath.values());
    }

    private void add(String name, @Nullable Path folder) {
        try {
            Path file = FileNames.resolve(folder, name.strip());
            if (Files.isRegularFile(file)
                    && byRealPath.putIfAbsent(RealPaths.of(file), file) == null
                    && Yaml.read(file) instanceof YamlNode.Mapping profile) {
                profile.entries().stream()
                        .flatMap(entry -> texts(entry.value()))
                        .forEach(text -> add(text, file.getParent()));
            }
        } catch (InvalidPathException | OpcompatException e) {
            // It is no path, or else reading the profile says what is wrong with it.
        }
    }

    private static Stream<String> texts(YamlNode value) {
        return (value instanceof YamlNode.Sequence list ? list.items().stream() : Stream.of(value))
                .filter(YamlNode.Scalar.class::isInstance)
                .map(scalar -> ((YamlNode.Scalar) scalar).text());
    }
}
