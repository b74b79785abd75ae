package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Report;
import dev.opcompat.site.Format;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} was asked for. */
record Inspection(List<Path> files, List<String> backends, Format format) {

    /**
     * Reads the usual spelling of the command, since starting picocli takes about as long as inspecting a model.
     *
     * @return null for any other arguments, and for any mistake: those are picocli's
     */
    static @Nullable Inspection ofPlain(String... args) {
        if (args.length == 0 || !args[0].equals("inspect")) {
            return null;
        }
        List<Path> files = new ArrayList<>();
        List<String> backends = new ArrayList<>();
        Format format = null;
        for (int i = 1; i < args.length; i++) {
            String value = i + 1 < args.length ? args[i + 1] : "";
            if (args[i].equals("--backend") && isPlain(value) && !value.contains(",")) {
                backends.add(args[++i]);
            } else if (args[i].equals("--format") && format == null && formatNamed(value) != null) {
                format = formatNamed(args[++i]);
            } else if (isPlain(args[i])) {
                try {
                    files.add(Path.of(args[i]));
                } catch (InvalidPathException e) {
                    return null;
                }
            } else {
                return null;
            }
        }
        return files.isEmpty() ? null : new Inspection(files, backends, format == null ? Format.TEXT : format);
    }

    private static boolean isPlain(String argument) {
        return !argument.isEmpty() && !argument.startsWith("-");
    }

    private static @Nullable Format formatNamed(String name) {
        for (Format format : Format.values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        return null;
    }

    /** Prints the report, and gives the exit code. */
    int run(Console console) {
        Report report = Opcompat.create().withBackends(backends).inspect(files);
        console.print(format.render(report));
        return console.finish(report.problems());
    }
}
