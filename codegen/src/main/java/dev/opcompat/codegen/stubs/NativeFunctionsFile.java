package dev.opcompat.codegen.stubs;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.codegen.stubs.OperatorGroups.Declared;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads a PyTorch release's own {@code native_functions.yaml}, in place of the bundled catalog. */
final class NativeFunctionsFile {
    private static final List<String> KEYS = words("func, variants, dispatch, tags, autogen, structured,"
            + " structured_delegate, structured_inherits, precomputed, ufunc_inner_loop, device_guard, device_check,"
            + " use_const_ref_for_mutable_tensors, manual_kernel_registration, manual_cpp_binding,"
            + " cpp_no_default_args, python_module, category_override");

    private record FileCatalog(String origin, Map<Operator, CatalogEntry> entries) implements Catalog {
        @Override
        public Optional<CatalogEntry> find(Operator operator) {
            return Optional.ofNullable(entries.get(operator));
        }

        @Override
        public List<Operator> operators() {
            return List.copyOf(entries.keySet());
        }

        @Override
        public Set<String> inTreeKeys() {
            return entries.values().stream()
                    .flatMap(entry -> entry.dispatchKeys().stream())
                    .collect(Collectors.toSet());
        }
    }

    private final Problems errors = new Problems();
    private final Problems warnings;
    private final Map<Operator, Location> seen = new HashMap<>();
    private final Optional<Path> tagsFile;
    private final Set<String> knownTags = new TreeSet<>();

    private NativeFunctionsFile(Optional<Path> tagsFile, Problems warnings) {
        this.tagsFile = tagsFile;
        this.warnings = warnings;
    }

    /**
     * Reads the operators, and adds those that torchgen generates. Tags are checked if their file is given.
     *
     * @throws OpcompatException with everything that is wrong in the two files
     */
    static Catalog read(Path functions, Optional<Path> tags, Problems warnings) {
        return new NativeFunctionsFile(tags, warnings).read(functions);
    }

    private Catalog read(Path functions) {
        for (YamlNode item : tagsFile.map(file -> items(file, "tag")).orElse(List.of())) {
            Fields.of(item, "each tag", errors).requiredText("tag").ifPresent(tag -> knownTags.add(tag.text()));
        }
        List<Declared> declared = new ArrayList<>();
        for (YamlNode item : items(functions, "func")) {
            Fields fields = Fields.of(item, "each operator", errors);
            if (item instanceof YamlNode.Mapping) {
                // A newer PyTorch may add keys, which should not make its whole file unusable.
                Fields.of(item, "each operator", warnings).allowOnly(KEYS);
            }
            fields.requiredText("func").ifPresent(func -> declare(func, fields).ifPresent(declared::add));
        }
        Map<Operator, CatalogEntry> entries = OperatorGroups.complete(declared, errors);
        errors.throwIfAny();
        return new FileCatalog(functions.toString(), entries);
    }

    private static List<YamlNode> items(Path file, String key) {
        YamlNode document = Yaml.read(file);
        if (document instanceof YamlNode.Sequence sequence) {
            return sequence.items();
        }
        throw new OpcompatException(document.location() + ": must be a list of '- " + key + ": ...' entries, but is "
                + document.describe() + ".");
    }

    private Optional<Declared> declare(Scalar func, Fields fields) {
        CatalogEntry entry;
        try {
            Schema schema = Schema.parse(func.text());
            List<String> variants =
                    words(fields.text("variants").map(Scalar::text).orElse("function"));
            entry = new CatalogEntry(schema, tags(fields), variants, dispatchKeys(fields), traits(fields), List.of());
            // Fails here, where the line is known, for a type that has no C++ form.
            CppSignature.dispatched(entry).declare(schema.name());
        } catch (OpcompatException e) {
            errors.add(func.location(), String.valueOf(e.getMessage()));
            return Optional.empty();
        }
        for (Schema.Argument argument : entry.schema().arguments()) {
            if (!Cpp.isIdentifier(argument.name())) {
                errors.add(func.location(), "the argument name " + quote(argument.name()) + " is a C++ keyword.");
            }
        }
        Location first = seen.putIfAbsent(entry.operator(), func.location());
        if (first != null) {
            String name = quote(entry.schema().torchgenName());
            errors.add(func.location(), name + " is already declared on line " + first.line() + ".");
            return Optional.empty();
        }
        List<String> autogen = words(fields.text("autogen").map(Scalar::text).orElse(""));
        return Optional.of(new Declared(entry, func.location(), autogen, fields.flag("manual_cpp_binding", false)));
    }

    private List<String> tags(Fields fields) {
        Set<String> tags = new TreeSet<>();
        for (Scalar tag : fields.textOrTexts("tags")) {
            if (tagsFile.isPresent() && !knownTags.contains(tag.text())) {
                errors.add(
                        tag.location(),
                        "the tag " + quote(tag.text()) + " is not in " + tagsFile.get() + "."
                                + Suggestions.didYouMean(tag.text(), knownTags));
            }
            tags.add(tag.text());
        }
        return List.copyOf(tags);
    }

    private static List<String> dispatchKeys(Fields fields) {
        Set<String> keys = new TreeSet<>();
        fields.mapping("dispatch")
                .entries()
                .forEach(entry -> keys.addAll(words(entry.key().text())));
        if (fields.has("ufunc_inner_loop")) {
            keys.addAll(List.of("CPU", "CUDA"));
        }
        boolean structured = fields.flag("structured", false)
                || fields.node("structured_delegate").isPresent();
        return fields.node("dispatch").isEmpty() && !structured
                ? List.of("CompositeImplicitAutograd")
                : List.copyOf(keys);
    }

    private List<Trait> traits(Fields fields) {
        String check = fields.text("device_check").map(Scalar::text).orElse("ExactSame");
        if (!check.equals("ExactSame") && !check.equals("NoCheck")) {
            errors.add(
                    fields.locationOf("device_check"),
                    "'device_check' is ExactSame or NoCheck, not " + quote(check) + ".");
        }
        Map<Trait, Boolean> holds = Map.of(
                Trait.STRUCTURED, fields.flag("structured", false),
                Trait.DELEGATES, fields.text("structured_delegate").isPresent(),
                Trait.CONST_REF, fields.flag("use_const_ref_for_mutable_tensors", false),
                Trait.NO_DEVICE_GUARD, !fields.flag("device_guard", true),
                Trait.NO_DEVICE_CHECK, check.equals("NoCheck"),
                Trait.MANUAL_REGISTRATION, fields.flag("manual_kernel_registration", false));
        return Arrays.stream(Trait.values())
                .filter(trait -> holds.getOrDefault(trait, false))
                .toList();
    }

    private static List<String> words(String commaSeparated) {
        return Arrays.stream(commaSeparated.split(",", -1))
                .map(String::strip)
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
