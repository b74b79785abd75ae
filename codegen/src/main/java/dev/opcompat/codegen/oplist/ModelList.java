package dev.opcompat.codegen.oplist;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.TextFiles;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringTokenizer;

/** Reads a file that names the model files. */
final class ModelList {
    private ModelList() {}

    /** Names are separated by white space, except that a whole line which names a file may have spaces in it. */
    static List<Path> read(Path list, Path base, Problems errors) {
        List<Path> models = new ArrayList<>();
        int number = 0;
        for (String line : TextFiles.read(list).split("\n", -1)) {
            Location at = new Location(list.toString(), ++number);
            Optional<Path> whole = existing(base, line.strip());
            if (whole.isPresent()) {
                models.add(whole.get());
                continue;
            }
            StringTokenizer names = new StringTokenizer(line);
            while (names.hasMoreTokens()) {
                String name = names.nextToken();
                existing(base, name).ifPresentOrElse(models::add, () -> errors.add(at, missing(list, name)));
            }
        }
        return models;
    }

    private static String missing(Path list, String name) {
        boolean besideList = existing(list.resolveSibling(""), name).isPresent();
        return "there is no model file " + quote(name) + "."
                + (besideList ? " Names are relative to the working folder, not to the list." : "");
    }

    private static Optional<Path> existing(Path base, String name) {
        try {
            return Optional.of(FileNames.resolve(base, name)).filter(Files::isRegularFile);
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
