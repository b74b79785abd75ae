package dev.opcompat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** What the commands make of the paths that they are given. */
final class PathArguments {
    private PathArguments() {}

    /** Any path. Java would take an empty one, as from a script's unset variable, for the working folder. */
    static Path parse(String argument) {
        if (argument.isEmpty()) {
            throw new TypeConversionException("the path is empty. Write . for the working folder.");
        }
        return Path.of(argument);
    }

    /** A file that a result replaces. If its name was forgotten, the first program has taken its place. */
    static final class ResultFile implements ITypeConverter<Path> {
        @Override
        public Path convert(String argument) {
            String name = argument.toLowerCase(Locale.ROOT);
            if (name.endsWith(".pt2") || name.endsWith(".pte")) {
                throw new TypeConversionException(
                        argument + " is named like a program, which the result would replace. Name another file.");
            }
            return parse(argument);
        }
    }

    /**
     * What a search for models passes over. A baseline within a folder of models is no model. One that is that folder
     * holds snapshots beside the models.
     */
    static List<Path> excludedFrom(List<Path> models, @Nullable Path baseline) {
        if (baseline == null) {
            return List.of();
        }
        Path earlier = baseline.toAbsolutePath().normalize();
        boolean holdsModels = models.stream()
                .anyMatch(model -> model.toAbsolutePath().normalize().startsWith(earlier));
        return holdsModels ? List.of() : List.of(baseline);
    }
}
