package dev.opcompat.codegen.stubs;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.codegen.stubs.CppTokens.Token;
import dev.opcompat.internal.catalog.Schema.Argument;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.text.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Compares the kernels that C++ files define with those that the header declares, so that a gap shows now and not as an
 * undefined symbol at load time. Overloads are counted; their types only decide which one is reported, as an alias can
 * spell a type in any way, and the compiler checks types anyhow.
 */
final class ImplCheck {
    private record Match(Kernel kernel, KernelDefinition definition, int likeness) {}

    private final Backend backend;
    private final List<Path> files;
    private final Problems errors;
    private final Problems warnings;

    ImplCheck(Backend backend, List<Path> files, Problems errors, Problems warnings) {
        this.backend = backend;
        this.files = files;
        this.errors = errors;
        this.warnings = warnings;
    }

    void run() {
        List<KernelDefinition> definitions = new ArrayList<>();
        for (Path file : files) {
            Optional<String> source = errors.attempt(() -> TextFiles.readLeniently(file));
            if (source.isEmpty()) {
                return;
            }
            definitions.addAll(KernelDefinition.findAll(backend.className(), source.get(), file.toString()));
        }
        Set<String> declarations = new HashSet<>();
        Map<String, List<Kernel>> declared = backend.kernels().stream()
                .filter(kernel -> declarations.add(definitionOf(kernel)))
                .collect(Collectors.groupingBy(Kernel::name, TreeMap::new, Collectors.toList()));
        Map<String, List<KernelDefinition>> defined = definitions.stream()
                .collect(Collectors.groupingBy(KernelDefinition::name, TreeMap::new, Collectors.toList()));
        declared.forEach((name, kernels) -> compare(kernels, defined.getOrDefault(name, List.of())));
        defined.keySet().removeAll(declared.keySet());
        defined.values().forEach(strays -> strays.forEach(stray -> reportUnlisted(stray, declared.keySet())));
    }

    private void compare(List<Kernel> kernels, List<KernelDefinition> definitions) {
        List<Kernel> missing = new ArrayList<>(kernels);
        List<KernelDefinition> surplus = withoutAlternatives(definitions);
        List<Match> matches = new ArrayList<>();
        for (Kernel kernel : kernels) {
            surplus.forEach(definition -> matches.add(new Match(kernel, definition, likeness(kernel, definition))));
        }
        matches.sort(Comparator.comparingInt(Match::likeness).reversed());
        for (Match match : matches) {
            if (missing.contains(match.kernel()) && surplus.remove(match.definition())) {
                missing.remove(match.kernel());
            }
        }
        missing.stream().filter(Kernel::handWritten).forEach(this::reportMissing);
        surplus.forEach(definition -> reportSurplus(definition, kernels));
    }

    /** The branches of an {@code #if} may each define the same kernel. */
    private static List<KernelDefinition> withoutAlternatives(List<KernelDefinition> definitions) {
        Set<List<List<String>>> seen = new HashSet<>();
        List<KernelDefinition> distinct = new ArrayList<>(definitions);
        distinct.removeIf(definition -> definition.conditional() && !seen.add(definition.parameters()));
        return distinct;
    }

    /** Higher for more parameters of the expected type. Ties go to a hand-written kernel, which must be defined. */
    private static int likeness(Kernel kernel, KernelDefinition definition) {
        List<Argument> arguments = kernel.entry().schema().arguments();
        List<List<String>> parameters = definition.parameters();
        int likeness = -Math.abs(arguments.size() - parameters.size());
        for (int i = 0; i < Math.min(arguments.size(), parameters.size()); i++) {
            String type = kernel.signature().parameterType(arguments.get(i).type());
            List<String> words = KernelDefinition.parameters(
                            CppTokens.of(type).stream().map(Token::text).toList())
                    .get(0);
            likeness += Collections.indexOfSubList(parameters.get(i), words) == 0 ? 1 : -1;
        }
        return 2 * likeness + (kernel.handWritten() ? 1 : 0);
    }

    private void reportMissing(Kernel kernel) {
        String where = files.size() == 1 ? files.get(0).toString() : "the " + files.size() + " C++ files";
        errors.add(
                kernel.listedAt(),
                quote(kernel.operatorName()) + " has no kernel in " + where + ". Define:\n    " + definitionOf(kernel));
    }

    private void reportSurplus(KernelDefinition definition, List<Kernel> overloads) {
        String expected = overloads.stream().map(this::definitionOf).collect(Collectors.joining("\n    "));
        (definition.conditional() ? warnings : errors)
                .add(
                        definition.location(),
                        "this definition of " + quote(definition.name()) + " is one too many."
                                + " List its operator, or remove it. The listed operators declare only:\n    "
                                + expected);
    }

    // torchgen lets these pass, and a build that works with it should work with this.
    private void reportUnlisted(KernelDefinition definition, Set<String> declared) {
        String name = definition.name();
        String renamed = name.endsWith("_symint") ? name.replaceFirst("_symint$", "") : name + "_symint";
        String hint = declared.contains(renamed)
                ? " The kernel is named " + quote(renamed) + ": the suffix goes with an entry under 'symint'."
                : Suggestions.didYouMean(name, declared);
        warnings.add(
                definition.location(),
                "the kernel " + quote(name) + " belongs to no listed operator, so the header does not declare it."
                        + hint);
    }

    private String definitionOf(Kernel kernel) {
        return kernel.signature().declare(backend.className() + "::" + kernel.name());
    }
}
