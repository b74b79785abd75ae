package dev.opcompat.internal.torchgen;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.CatalogEntry;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up the operators that a backend file lists, in torchgen's spelling and no other. */
public final class BackendOperators {
    private static final int MAX_OVERLOADS_SHOWN = 6;

    private final Catalog catalog;
    private final List<String> names = new ArrayList<>();

    public BackendOperators(Catalog catalog) {
        this.catalog = catalog;
    }

    /** The operator that torchgen spells like this: {@code add.Tensor} or {@code relu}. */
    public Optional<CatalogEntry> find(String name) {
        int dot = name.indexOf('.');
        if (name.isEmpty() || dot == 0) {
            return Optional.empty();
        }
        Operator operator = dot < 0
                ? new Operator("aten", name, "default")
                : new Operator("aten", name.substring(0, dot), name.substring(dot + 1));
        return catalog.find(operator)
                .filter(entry -> entry.schema().torchgenName().equals(name));
    }

    /** As {@link #find}, but an unknown name is a problem, with the names that were probably meant. */
    public Optional<CatalogEntry> resolve(Scalar name, Problems problems) {
        Optional<CatalogEntry> entry = find(name.text());
        if (entry.isEmpty()) {
            problems.add(name.location(), unknown(name.text()));
        }
        return entry;
    }

    /** Says that an operator does not exist, and what was probably meant. */
    public String unknown(String name) {
        return quote(name) + " is not an operator of " + catalog.origin() + "." + Suggestions.ask(meant(name));
    }

    /**
     * The out and in-place variants that torchgen registers on top of the listed operators when the file does not set
     * {@code use_out_as_primary}, each with the functional operator that it calls.
     */
    public Map<Operator, CatalogEntry> derivedFrom(Collection<CatalogEntry> listed) {
        Map<Operator, CatalogEntry> derived = new LinkedHashMap<>();
        for (CatalogEntry entry : listed) {
            if (entry.schema().kind() == Schema.Kind.FUNCTIONAL) {
                entry.group().forEach(variant -> derived.put(variant, entry));
            }
        }
        listed.forEach(entry -> derived.remove(entry.operator()));
        return derived;
    }

    private List<String> meant(String typed) {
        String name = withoutNamespace(typed).replaceFirst("_symint$", "");
        if (find(name).isPresent()) {
            return List.of(name);
        }
        String packet = name.replaceFirst("\\..*", "");
        List<String> overloads = overloadsOf(packet).toList();
        if (overloads.isEmpty() && packet.endsWith("_out")) {
            overloads = overloadsOf(packet.replaceFirst("_out$", ""))
                    .filter(overload -> find(overload).orElseThrow().schema().kind() == Schema.Kind.OUT)
                    .toList();
        }
        List<String> close = Suggestions.closest(name, overloads.isEmpty() ? names() : overloads);
        return close.isEmpty() ? overloads.stream().limit(MAX_OVERLOADS_SHOWN).toList() : close;
    }

    private static String withoutNamespace(String typed) {
        try {
            return typed.contains("aten") ? Operator.parse(typed).torchgenName() : typed.replace(".default", "");
        } catch (OpcompatException e) {
            return typed;
        }
    }

    private Stream<String> overloadsOf(String packet) {
        return names().stream().filter(name -> name.equals(packet) || name.startsWith(packet + "."));
    }

    private List<String> names() {
        if (names.isEmpty()) {
            catalog.operators().stream()
                    .filter(operator -> operator.namespace().equals("aten"))
                    .forEach(operator -> names.add(operator.torchgenName()));
        }
        return names;
    }
}
