package dev.opcompat.internal.assess;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.ProgramReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Judges the test programs through the public entry point. */
public final class Judged {
    static final Path FOLDER = Path.of("src/test/resources/verdicts");

    private Judged() {}

    /** The name is of a program in the verdicts folder, or else of a format fixture. */
    public static Assessment by(String backend, String name) {
        return report(backend, name).backends().get(0);
    }

    static ProgramReport report(String backend, String name) {
        Path file = FOLDER.resolve(name + ".pt2");
        return report(backend, Files.exists(file) ? file : Fixtures.path(name));
    }

    static ProgramReport report(String backend, Path file) {
        return Opcompat.create()
                .withBackends(List.of(backend))
                .inspect(List.of(file))
                .programs()
                .get(0);
    }
}
