package dev.opcompat.site.internal.pages;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.Opcompat;
import dev.opcompat.internal.io.OutputFiles;
import dev.opcompat.report.Backend;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What every site says of the default backends. The build works it out once, since that takes longer than all else in a
 * small site. A site with any other profile does without.
 */
public final class BundledFacts {
    private static final String BACKENDS = "backends.txt";
    private static final String OPERATORS = "operators.txt";
    private static final String COVERAGES = "coverages.txt";

    private BundledFacts() {}

    /** The build runs this. The one argument is the root of the compiled classes. */
    public static void main(String[] args) {
        Path folder = Path.of(args[0], BundledFacts.class.getPackageName().replace('.', '/'));
        List<Backend> backends =
                Opcompat.create().backends().stream().filter(Backend::newest).toList();
        OutputFiles.write(
                folder.resolve(OPERATORS),
                OperatorFactsFile.write(backends.stream().map(Backend::id).toList()));
        OutputFiles.write(folder.resolve(COVERAGES), CoverageFactsFile.write(CoverageFacts.of(Opcompat.create())));
        OutputFiles.write(
                folder.resolve(BACKENDS),
                String.join("\n", backends.stream().map(BundledFacts::key).toList()));
    }

    /** Of every operator that one of these backends has heard of. */
    static Optional<List<OperatorFacts>> operators(List<Backend> backends) {
        return positions(backends).map(positions -> OperatorFactsFile.read(read(OPERATORS), positions));
    }

    /** Of these backends, among others. */
    static Optional<List<CoverageFacts>> coverages(List<Backend> backends) {
        return positions(backends).map(unused -> CoverageFactsFile.read(read(COVERAGES)));
    }

    /** Empty unless each is bundled. */
    private static Optional<List<Integer>> positions(List<Backend> backends) {
        List<String> bundled = List.of(read(BACKENDS).split("\n", -1));
        List<Integer> positions = new ArrayList<>();
        for (Backend backend : backends) {
            positions.add(bundled.indexOf(key(backend)));
        }
        return positions.contains(-1) ? Optional.empty() : Optional.of(positions);
    }

    private static String key(Backend backend) {
        return backend.id() + " " + backend.revision();
    }

    /** Classes that an IDE compiled have no such files. */
    private static String read(String name) {
        try (InputStream in = BundledFacts.class.getResourceAsStream(name)) {
            return in == null ? "" : new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
