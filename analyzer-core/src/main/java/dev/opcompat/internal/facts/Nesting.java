package dev.opcompat.internal.facts;

import dev.opcompat.internal.program.Structure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Puts flattened values back into their containers: a path for each, and the whole in Python's notation. */
final class Nesting {
    private static final Structure LEAF = new Structure("", List.of(), List.of());

    private final List<String> leaves;
    private final List<String> paths = new ArrayList<>();
    private String text = "";

    private Nesting(List<String> leaves) {
        this.leaves = leaves;
    }

    /** Without a structure that fits the leaves, each is an argument of its own. */
    static Nesting ofArguments(@Nullable Structure structure, List<String> argumentNames, List<String> leaves) {
        Nesting nesting = new Nesting(leaves);
        if (structure == null
                || structure.children().size() != 2
                || structure.leafCount() != leaves.size()
                || structure.children().stream().anyMatch(Structure::isLeaf)) {
            nesting.paths.addAll(leaves);
            nesting.text = "(" + String.join(", ", leaves) + ")";
            return nesting;
        }
        StringJoiner call = new StringJoiner(", ", "(", ")");
        List<Structure> positional = structure.children().get(0).children();
        for (int i = 0; i < positional.size(); i++) {
            Structure argument = positional.get(i);
            String fallback = argument.isLeaf() ? leaves.get(nesting.paths.size()) : "args[" + i + "]";
            String name = i < argumentNames.size() ? argumentNames.get(i) : fallback;
            String value = nesting.walk(argument, name);
            call.add(argument.isLeaf() ? name : name + "=" + value);
        }
        Structure keywords = structure.children().get(1);
        for (int i = 0; i < keywords.children().size(); i++) {
            String name = keywords.keys().isEmpty()
                    ? "kwargs[" + i + "]"
                    : keywords.keys().get(i).replace("'", "");
            call.add(name + "=" + nesting.walk(keywords.children().get(i), name));
        }
        nesting.text = call.toString();
        return nesting;
    }

    /** Without a structure that fits the leaves, they are one tuple. */
    static Nesting ofResult(@Nullable Structure structure, List<String> leaves) {
        Nesting nesting = new Nesting(leaves);
        Structure fitting = structure != null && structure.leafCount() == leaves.size()
                ? structure
                : new Structure("builtins.tuple", List.of(), Collections.nCopies(leaves.size(), LEAF));
        nesting.text = nesting.walk(fitting, "output");
        return nesting;
    }

    String path(int leaf) {
        return paths.get(leaf);
    }

    String text() {
        return text;
    }

    private String walk(Structure structure, String path) {
        if (structure.isLeaf()) {
            paths.add(path);
            return leaves.get(paths.size() - 1);
        }
        String type = structure.type().substring(structure.type().lastIndexOf('.') + 1);
        boolean isMapping = type.toLowerCase(Locale.ROOT).endsWith("dict");
        StringJoiner items = new StringJoiner(", ");
        for (int i = 0; i < structure.children().size(); i++) {
            Structure child = structure.children().get(i);
            String key = structure.keys().isEmpty() ? "" : structure.keys().get(i);
            if (key.isEmpty()) {
                items.add(walk(child, path + "[" + i + "]"));
            } else if (isMapping || key.startsWith("'")) {
                items.add(key + ": " + walk(child, path + "[" + key + "]"));
            } else {
                items.add(key + "=" + walk(child, path + "." + key));
            }
        }
        return switch (type) {
            case "tuple" -> "(" + items + (structure.children().size() == 1 ? ",)" : ")");
            case "list", "immutable_list" -> "[" + items + "]";
            default -> isMapping ? "{" + items + "}" : type + "(" + items + ")";
        };
    }
}
