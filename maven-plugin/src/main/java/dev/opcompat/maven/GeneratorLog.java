package dev.opcompat.maven;

import dev.opcompat.codegen.Generated;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.logging.Log;

/** Writes what either code generator made, and tells the build's log. */
final class GeneratorLog {
    private GeneratorLog() {}

    static void write(Generated<?> generated, File folder, Log log) {
        generated.warnings().forEach(log::warn);
        List<Path> changed = generated.writeTo(ConfiguredFiles.path(folder));
        changed.forEach(file -> log.info("Wrote " + file));
        if (changed.isEmpty()) {
            log.info(generated.files().isEmpty() ? "There is nothing to write." : folder + " is up to date.");
        }
    }
}
