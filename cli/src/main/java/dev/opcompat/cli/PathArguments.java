package dev.opcompat.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    /** The paths of the options that were given. */
    static List<Path> given(@Nullable Path... options) {
        return Stream.of(options).filter(Objects::nonNull).toList();
    }
}
