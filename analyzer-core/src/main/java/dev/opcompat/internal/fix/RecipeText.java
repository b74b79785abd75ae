package dev.opcompat.internal.fix;

import dev.opcompat.report.Recipe;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a recipe for people, with code that they can paste. */
final class RecipeText {
    /** What the code may use, in the order of a module's imports. */
    private static final List<Map.Entry<String, String>> IMPORTS = List.of(
            Map.entry("math.", "import math"),
            Map.entry("Callable[", "from collections.abc import Callable"),
            Map.entry("Sequence[", "from collections.abc import Sequence"),
            Map.entry("Any", "from typing import Any"),
            Map.entry("torch.", "import torch"),
            Map.entry("Tensor", "from torch import Tensor"),
            Map.entry("ExportedProgram", "from torch.export import ExportedProgram"),
            Map.entry("tree_map", "from torch.utils._pytree import tree_leaves, tree_map"));

    private RecipeText() {}

    /** The functions are those of one recipe, or a recipe's function and the cast around it. */
    static Recipe of(List<String> names, Proofs proofs) {
        List<RecipeFunction> functions = names.stream().map(Recipes::function).toList();
        boolean isStatic = names.stream()
                .anyMatch(name -> !Recipes.function(name).operators().isEmpty()
                        && proofs.casesOf(name).stream().noneMatch(CallTypes::isDynamic));
        String price = Stream.of(
                        accuracy(functions),
                        joined(functions, RecipeFunction::cost, " "),
                        isStatic ? "Static sizes only." : "")
                .filter(sentence -> !sentence.isEmpty())
                .collect(Collectors.joining(" "));
        String code = Recipes.code(names);
        String imports = IMPORTS.stream()
                .filter(each -> code.contains(each.getKey()))
                .map(each -> each.getValue() + "\n")
                .collect(Collectors.joining());
        return new Recipe(
                joined(functions, RecipeFunction::recipe, " + "),
                joined(functions, RecipeFunction::summary, " ").replace(". Casts", ", and casts"),
                price,
                imports + "\n" + usage(names) + "\n" + code);
    }

    private static String accuracy(List<RecipeFunction> functions) {
        List<String> all = functions.stream().map(RecipeFunction::accuracy).toList();
        if (all.contains("random")) {
            return "Other random numbers, from the same distribution.";
        }
        return all.contains("approximate")
                ? "Approximate."
                : all.contains("rounding") ? "Equal up to rounding." : "Exact.";
    }

    private static String usage(List<String> names) {
        RecipeFunction first = Recipes.function(names.get(0));
        String last = names.get(names.size() - 1);
        if (first.editsProgram()) {
            return "# Call " + last + "(program) on the exported program, before you lower it.";
        } else if (Recipes.function(last).isCast()) {
            String function = first.isCast() ? "f" : names.get(0);
            return "# In place of " + (first.isCast() ? "f(x, y)" : "the call") + ", write " + last + "(" + function
                    + ", x, y).";
        }
        return "# Call " + names.get(0) + " in place of " + first.operators().get(0) + ", with the same arguments.";
    }

    private static String joined(
            List<RecipeFunction> functions, Function<RecipeFunction, String> part, String separator) {
        return functions.stream()
                .map(part)
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(separator));
    }
}
