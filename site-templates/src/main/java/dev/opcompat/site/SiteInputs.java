package dev.opcompat.site;

import dev.opcompat.Opcompat;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that a site is made from, which it must not replace. */
final class SiteInputs {
    private SiteInputs() {}

    static List<Path> of(
            Report report, @Nullable Comparison comparison, @Nullable Opcompat opcompat, SiteOptions options) {
        List<String> labels = new ArrayList<>();
        report.programs().forEach(program -> labels.addAll(List.of(program.file(), notesOf(program))));
        report.problems().forEach(problem -> labels.add(problem.file()));
        if (comparison != null) {
            comparison.pairs().forEach(pair -> labels.add(pair.before().file()));
            comparison.removed().forEach(removed -> labels.add(removed.file()));
            comparison.problems().forEach(problem -> labels.add(problem.file()));
        }
        List<Path> inputs = new ArrayList<>(opcompat == null ? List.of() : opcompat.filesRead(List.of()));
        for (String label : labels) {
            try {
                inputs.add(FileNames.resolve(options.baseFolder, label));
            } catch (InvalidPathException notAFileName) {
                // Then no output can be that file either.
            }
        }
        if (options.templates != null) {
            inputs.addAll(themeIn(options.templates));
        }
        return inputs;
    }

    /** The Markdown file of the same name beside the model, whether or not there is one. */
    static String notesOf(ProgramReport program) {
        return program.file().replaceFirst("\\.[^./]*$", "") + ".md";
    }

    /** The stylesheet counts even if it is not there: were ours written in its place, it would never be updated. */
    private static List<Path> themeIn(Path folder) {
        List<Path> files = new ArrayList<>(List.of(folder.resolve("opcompat.css")));
        files.addAll(new ProgramFiles(null, List.of())
                .list(folder, path -> !path.contains("/") || path.matches("(?s)(assets|pages|fragments)/.*"))
                .values());
        return files;
    }
}
