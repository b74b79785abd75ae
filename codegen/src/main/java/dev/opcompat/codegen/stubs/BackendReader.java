package dev.opcompat.codegen.stubs;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.codegen.stubs.Backend.Derived;
import dev.opcompat.codegen.stubs.Backend.Table;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.torchgen.BackendFile;
import dev.opcompat.internal.torchgen.BackendOperators;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Validates a backend file against a catalog. The result is complete only if no error was added. */
final class BackendReader {
    private static final int MAX_NAMESPACE_LEVELS = 2;
    private static final String AUTOGRAD = "Autograd";

    private final BackendFile file;
    private final Catalog catalog;
    private final BackendOperators operators;
    private final Problems errors;
    private final Problems warnings;
    private final Set<String> symbolic = new HashSet<>();

    BackendReader(BackendFile file, Catalog catalog, Problems errors, Problems warnings) {
        this.file = file;
        this.catalog = catalog;
        this.operators = new BackendOperators(catalog);
        this.errors = errors;
        this.warnings = warnings;
        file.symint().forEach(name -> symbolic.add(name.text()));
    }

    Backend read() {
        Map<Operator, Kernel> kernels = new TreeMap<>();
        addKernels(file.fullCodegen(), false, kernels);
        addKernels(file.supported(), true, kernels);
        Map<Operator, Kernel> autogradKernels = new TreeMap<>();
        addKernels(file.autograd(), true, autogradKernels);
        autogradKernels.values().forEach(kernel -> refuseSplitGroup(kernel, kernels));
        file.symint().forEach(name -> checkSymint(name, kernels, autogradKernels));

        if (file.deviceGuard()) {
            kernels.values().forEach(this::warnOfGuardedCopy);
        }

        boolean usesKey = !file.supported().isEmpty() || !file.fullCodegen().isEmpty();
        boolean hasOutput = usesKey || !file.autograd().isEmpty();
        // A file that lists nothing yet is a placeholder, and its names do not have to work.
        Problems nameProblems = hasOutput ? errors : warnings;
        file.backend().ifPresent(key -> checkKey(key, usesKey, nameProblems));
        file.cppNamespace().ifPresent(namespace -> checkNamespace(namespace, nameProblems));
        file.className().ifPresent(name -> checkClassName(name, nameProblems));

        String key = file.backend().map(Scalar::text).orElse("");
        List<Table> tables = new ArrayList<>();
        if (hasOutput) {
            tables.add(table(key, kernels));
        }
        if (!autogradKernels.isEmpty()) {
            tables.add(table(AUTOGRAD + key, autogradKernels));
        }
        return new Backend(
                key,
                file.cppNamespace().map(Scalar::text).orElse(""),
                file.className().map(Scalar::text).orElse(key + "NativeFunctions"),
                includes(),
                file.deviceGuard(),
                file.useOutAsPrimary(),
                List.copyOf(tables));
    }

    private void addKernels(List<Scalar> names, boolean handWritten, Map<Operator, Kernel> kernels) {
        for (Scalar name : names) {
            Optional<CatalogEntry> entry = operators.resolve(name, errors);
            if (entry.isEmpty()) {
                continue;
            }
            Kernel kernel = new Kernel(entry.get(), name.location(), symbolic.contains(name.text()), handWritten);
            Kernel earlier = kernels.putIfAbsent(entry.get().operator(), kernel);
            if (earlier != null) {
                int line = earlier.listedAt().line();
                warnings.add(name.location(), quote(name.text()) + " is also listed on line " + line + ".");
            }
        }
    }

    private Table table(String key, Map<Operator, Kernel> kernels) {
        Map<Operator, Derived> derived = new TreeMap<>();
        if (!file.useOutAsPrimary()) {
            operators
                    .derivedFrom(kernels.values().stream().map(Kernel::entry).toList())
                    .forEach((variant, functional) -> derived.put(
                            variant, new Derived(catalog.find(variant).orElseThrow(), functional)));
        }
        return new Table(key, kernels, derived);
    }

    private void refuseSplitGroup(Kernel autograd, Map<Operator, Kernel> kernels) {
        CatalogEntry entry = autograd.entry();
        for (Operator variant : entry.group().isEmpty() ? List.of(entry.operator()) : entry.group()) {
            Kernel other = kernels.get(variant);
            if (other != null) {
                errors.add(
                        autograd.listedAt(),
                        quote(autograd.operatorName()) + " is under 'autograd', but "
                                + quote(other.operatorName()) + " is under '"
                                + (other.handWritten() ? "supported" : "full_codegen") + "' on line "
                                + other.listedAt().line() + ". All variants of an operator must be 'supported', or all"
                                + " 'autograd'.");
            }
        }
    }

    private void warnOfGuardedCopy(Kernel kernel) {
        if (kernel.name().startsWith("_copy_from") && !kernel.entry().has(Trait.NO_DEVICE_CHECK)) {
            warnings.add(
                    kernel.listedAt(),
                    "under 'device_guard', " + quote(kernel.operatorName()) + " refuses tensors"
                            + " on two devices, as with torchgen. To copy from and to the CPU, register it by hand.");
        }
    }

    private void checkSymint(Scalar name, Map<Operator, Kernel> kernels, Map<Operator, Kernel> autogradKernels) {
        Optional<CatalogEntry> found = operators.find(name.text());
        if (found.isEmpty()) {
            warnings.add(name.location(), operators.unknown(name.text()));
            return;
        }
        CatalogEntry entry = found.get();
        if (!kernels.containsKey(entry.operator()) && !autogradKernels.containsKey(entry.operator())) {
            warnings.add(name.location(), quote(name.text()) + " has no effect under 'symint', as it has no kernel.");
        } else if (entry.schema().arguments().stream().noneMatch(CppSignature::isSymbolic)) {
            errors.add(
                    name.location(),
                    quote(name.text()) + " is under 'symint', but has no SymInt argument: "
                            + entry.schema().signature() + ".");
        }
    }

    private void checkKey(Scalar backend, boolean usesKey, Problems problems) {
        String key = backend.text();
        Location at = backend.location();
        List<String> known = Catalog.bundled().dispatchKeys();
        if (!known.contains(key)) {
            List<String> close = Suggestions.closest(key, known).stream()
                    .filter(name -> !catalog.inTreeKeys().contains(name))
                    .toList();
            problems.add(
                    at,
                    "the backend " + quote(key) + " is not a dispatch key." + Suggestions.ask(close)
                            + " A device that PyTorch does not know by name uses PrivateUse1.");
        } else if (usesKey && catalog.inTreeKeys().contains(key)) {
            problems.add(
                    at,
                    "the backend " + quote(key) + " already has its kernels inside " + catalog.origin()
                            + ". Stubs are for out-of-tree keys, such as PrivateUse1 or XLA.");
        } else if (!file.autograd().isEmpty() && !known.contains(AUTOGRAD + key)) {
            problems.add(
                    file.autograd().get(0).location(),
                    "there are operators under 'autograd', but " + quote(AUTOGRAD + key)
                            + " is not a dispatch key. Move them to 'supported'.");
        }
    }

    private static void checkNamespace(Scalar namespace, Problems problems) {
        List<String> levels = List.of(namespace.text().split("::", -1));
        String subject = "the cpp_namespace " + quote(namespace.text());
        if (!levels.stream().allMatch(Cpp::isIdentifier)) {
            problems.add(namespace.location(), subject + " is not a C++ namespace, such as acme or acme::native.");
        } else if (levels.size() > MAX_NAMESPACE_LEVELS) {
            problems.add(namespace.location(), subject + " has more than the two levels that torchgen allows.");
        }
    }

    private static void checkClassName(Scalar name, Problems problems) {
        if (!Cpp.isIdentifier(name.text())) {
            problems.add(name.location(), "the class_name " + quote(name.text()) + " is not a C++ identifier.");
        }
    }

    /** Each line of the value is {@code #include <a.h>}, {@code <a.h>}, {@code "a.h"} or {@code a.h}. */
    private List<String> includes() {
        List<String> includes = new ArrayList<>();
        for (Scalar headers : file.extraHeaders()) {
            for (String line :
                    headers.text().lines().filter(line -> !line.isBlank()).toList()) {
                String header = line.strip().replaceFirst("^#\\s*include\\s*", "");
                String enclosed = header.matches("<.*>|\".*\"") ? header : '"' + header + '"';
                if (!Cpp.fitsInclude(enclosed.substring(1, enclosed.length() - 1))) {
                    errors.add(headers.location(), quote(line) + " under 'extra_headers' is not a header's name.");
                }
                includes.add(enclosed);
            }
        }
        if (!includes.isEmpty()) {
            warnings.add(file.extraHeaders().get(0).location(), "'extra_headers' works here, but torchgen refuses it.");
        }
        return List.copyOf(includes);
    }
}
