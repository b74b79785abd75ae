package dev.opcompat.codegen.stubs;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.CatalogEntry.Trait;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.catalog.Schema.Kind;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the operators that are variants of one operation, and adds the variants that {@code autogen} asks for. */
final class OperatorGroups {
    /** An operator as {@code native_functions.yaml} declares it. */
    record Declared(CatalogEntry entry, Location location, List<String> autogen, boolean manualBinding) {}

    private OperatorGroups() {}

    static Map<Operator, CatalogEntry> complete(List<Declared> declared, Problems errors) {
        Map<String, Map<Kind, Declared>> operations = new LinkedHashMap<>();
        for (Declared each : declared) {
            Schema schema = each.entry().schema();
            Declared twin = operations
                    .computeIfAbsent(VariantSchemas.operation(schema), unused -> new EnumMap<>(Kind.class))
                    .putIfAbsent(schema.kind(), each);
            if (twin != null) {
                errors.add(
                        each.location(),
                        quote(schema.torchgenName()) + " has the same arguments and results as the"
                                + " overload on line " + twin.location().line() + ".");
            }
        }
        Map<Operator, CatalogEntry> entries = new LinkedHashMap<>();
        for (Map<Kind, Declared> operation : operations.values()) {
            Map<Kind, CatalogEntry> variants = withGenerated(operation);
            List<Operator> group = variants.containsKey(Kind.FUNCTIONAL) && variants.containsKey(Kind.OUT)
                    ? variants.values().stream().map(CatalogEntry::operator).toList()
                    : List.of();
            for (CatalogEntry each : variants.values()) {
                entries.put(
                        each.operator(),
                        new CatalogEntry(
                                each.schema(),
                                each.tags(),
                                each.variants(),
                                each.dispatchKeys(),
                                each.traits(),
                                group));
            }
        }
        return entries;
    }

    private static Map<Kind, CatalogEntry> withGenerated(Map<Kind, Declared> operation) {
        Map<Kind, CatalogEntry> variants = new EnumMap<>(Kind.class);
        operation.forEach((kind, each) -> variants.put(kind, each.entry()));
        Optional<Declared> found = Stream.of(Kind.MUTABLE, Kind.IN_PLACE, Kind.FUNCTIONAL)
                .flatMap(kind -> Stream.ofNullable(operation.get(kind)))
                .findFirst();
        if (found.isEmpty() || needsNoVariants(operation.values())) {
            return variants;
        }
        CatalogEntry base = found.get().entry();
        boolean hasTensorResult = base.schema().kind() == Kind.IN_PLACE
                || base.schema().results().stream()
                        .anyMatch(result -> result.type().holdsTensors());
        if (hasTensorResult && found.get().autogen().stream().anyMatch(name -> name.contains("out"))) {
            variants.computeIfAbsent(Kind.OUT, unused -> generated(VariantSchemas.out(base.schema()), base));
        }
        if (variants.containsKey(Kind.OUT)) {
            variants.computeIfAbsent(
                    Kind.FUNCTIONAL, unused -> generated(VariantSchemas.functional(base.schema()), base));
        }
        return variants;
    }

    /** Views have no out form, and operators that never reach a backend need none. */
    private static boolean needsNoVariants(Collection<Declared> operation) {
        List<CatalogEntry> entries = operation.stream().map(Declared::entry).toList();
        return operation.stream().allMatch(Declared::manualBinding)
                || entries.stream().anyMatch(OperatorGroups::isView)
                || (entries.stream().allMatch(CatalogEntry::isCompositeImplicit)
                        && entries.stream().noneMatch(CatalogEntry::isCore));
    }

    private static boolean isView(CatalogEntry entry) {
        Schema schema = entry.schema();
        // These three change a tensor's extent, yet torchgen gives them functional and out forms.
        if (List.of("set_", "resize_", "resize_as_").contains(schema.name())) {
            return false;
        }
        return entry.tags().contains("inplace_view")
                || schema.arguments().stream()
                        .anyMatch(argument -> argument.type().base().alias().endsWith("*"))
                || schema.results().stream()
                        .anyMatch(result -> !result.type().base().alias().isEmpty()
                                && !result.type().isMutable());
    }

    private static CatalogEntry generated(Schema schema, CatalogEntry base) {
        List<Trait> traits = new ArrayList<>(base.has(Trait.CONST_REF) ? List.of(Trait.CONST_REF) : List.of());
        traits.addAll(List.of(Trait.NO_DEVICE_GUARD, Trait.NO_DEVICE_CHECK));
        return new CatalogEntry(
                schema,
                List.of("generated"),
                List.of("function"),
                List.of("CompositeExplicitAutograd"),
                traits,
                List.of());
    }
}
