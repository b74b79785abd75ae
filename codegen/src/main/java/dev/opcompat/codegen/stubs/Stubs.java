package dev.opcompat.codegen.stubs;

import dev.opcompat.Operator;
import dev.opcompat.codegen.Generated;
import dev.opcompat.codegen.internal.ProgramCalls;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.torchgen.BackendFile;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns an out-of-tree backend's list of operators into a header that declares its kernels, and source files that
 * register them with PyTorch. Instances are immutable.
 *
 * <pre>{@code
 * Stubs.of(Path.of("backend.yaml")).generate().writeTo(Path.of("generated"));
 * }</pre>
 */
public final class Stubs {
    private final Path backendYaml;
    private final List<Path> implFiles;
    private final List<Path> programs;
    private final @Nullable Path nativeFunctions;
    private final @Nullable Path tags;

    private Stubs(
            Path backendYaml,
            List<Path> implFiles,
            List<Path> programs,
            @Nullable Path nativeFunctions,
            @Nullable Path tags) {
        this.backendYaml = backendYaml;
        this.implFiles = List.copyOf(implFiles);
        this.programs = List.copyOf(programs);
        this.nativeFunctions = nativeFunctions;
        this.tags = tags;
    }

    /** Generates from this backend file, for the PyTorch release of the bundled catalog. */
    public static Stubs of(Path backendYaml) {
        return new Stubs(backendYaml, List.of(), List.of(), null, null);
    }

    /** Also checks that these C++ files, together, define exactly the listed kernels. */
    public Stubs withImplFiles(List<Path> implFiles) {
        return new Stubs(backendYaml, implFiles, programs, nativeFunctions, tags);
    }

    /** Also works out which kernels the backend lacks for these .pt2 files. */
    public Stubs withPrograms(List<Path> programs) {
        return new Stubs(backendYaml, implFiles, programs, nativeFunctions, tags);
    }

    /**
     * Generates for another PyTorch release.
     *
     * @param nativeFunctions its {@code native_functions.yaml}
     * @param tags its {@code tags.yaml}; null for the one in the same folder, if there is one
     */
    public Stubs withNativeFunctions(Path nativeFunctions, @Nullable Path tags) {
        return new Stubs(backendYaml, implFiles, programs, nativeFunctions, tags);
    }

    /**
     * Validates the input and generates the files. A backend that lists no operator gets none.
     *
     * @throws dev.opcompat.OpcompatException with everything that is wrong in the input
     */
    public Generated<NeededKernels> generate() {
        Problems errors = new Problems();
        Problems warnings = new Problems();
        YamlNode document = Yaml.read(backendYaml);
        Catalog catalog = catalog(warnings);
        Backend backend = new BackendReader(BackendFile.from(document, errors), catalog, errors, warnings).read();
        // Against a faulty list, sound kernels would be reported as missing or surplus.
        if (!implFiles.isEmpty() && !backend.tables().isEmpty() && errors.isEmpty()) {
            new ImplCheck(backend, implFiles, errors, warnings).run();
        }
        Map<Operator, Integer> calls = new TreeMap<>();
        for (Path program : programs) {
            errors.attempt(() -> ProgramCalls.in(program))
                    .ifPresent(found -> found.forEach((operator, count) -> calls.merge(operator, count, Integer::sum)));
        }
        errors.throwIfAny();
        return new Generated<>(
                files(backend, HeaderFile.banner(catalog)),
                warnings.messages(),
                new KernelSearch(backend, catalog).neededFor(calls),
                inputs());
    }

    private List<Path> inputs() {
        List<Path> inputs = new ArrayList<>(List.of(backendYaml));
        inputs.addAll(implFiles);
        inputs.addAll(programs);
        if (nativeFunctions != null) {
            inputs.addAll(List.of(nativeFunctions, tags == null ? nativeFunctions.resolveSibling("tags.yaml") : tags));
        }
        return inputs;
    }

    private Catalog catalog(Problems warnings) {
        if (nativeFunctions == null) {
            return Catalog.bundled();
        }
        Optional<Path> beside =
                Optional.of(nativeFunctions.resolveSibling("tags.yaml")).filter(Files::exists);
        return NativeFunctionsFile.read(nativeFunctions, tags == null ? beside : Optional.of(tags), warnings);
    }

    private static Map<String, String> files(Backend backend, String banner) {
        Map<String, String> files = new TreeMap<>();
        for (Backend.Table table : backend.tables()) {
            files.computeIfAbsent(backend.headerName(), unused -> banner + HeaderFile.of(backend));
            files.put("Register" + table.key() + ".cpp", banner + RegistrationFile.of(backend, table));
        }
        return files;
    }
}
