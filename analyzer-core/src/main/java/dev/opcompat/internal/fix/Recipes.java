package dev.opcompat.internal.fix;

import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.profile.Lowering;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The bundled recipes. A function goes by its name in Python. */
final class Recipes {
    private static final OperatorLines INDEX = lines("index.json");
    private static final OperatorLines FUNCTIONS = lines("functions.json");
    private static final Map<String, RecipeFunction> READ = new ConcurrentHashMap<>();

    /** A line of {@code steps.json}: by {@link CallTypes}, one of each kind of call that the function makes. */
    private record Steps(String digest, Map<String, List<Lowering.Step>> cases) {}

    /** The largest file, and most programs need none of it. */
    private static final class StepsFile {
        static final OperatorLines LINES = lines("steps.json");
    }

    private Recipes() {}

    /** The functions for an operator, the casts of a dtype, or what may solve a kind of finding. */
    static List<String> about(String topic) {
        String[] names = INDEX.find(topic, String[].class);
        return names == null ? List.of() : List.of(names);
    }

    static RecipeFunction function(String name) {
        return READ.computeIfAbsent(name, unused -> Objects.requireNonNull(FUNCTIONS.find(name, RecipeFunction.class)));
    }

    static List<String> names() {
        return FUNCTIONS.keys();
    }

    /** Empty if it has no proof for these types on any backend. */
    static List<Lowering.Step> steps(String name, String types) {
        Steps steps = StepsFile.LINES.find(name, Steps.class);
        return steps == null ? List.of() : steps.cases().getOrDefault(types, List.of());
    }

    /** The code of these functions and of all that they call, each once. */
    static String code(Collection<String> names) {
        List<String> needed = new ArrayList<>(new LinkedHashSet<>(names));
        for (int at = 0; at < needed.size(); at++) {
            function(needed.get(at)).calls().stream()
                    .filter(called -> !needed.contains(called))
                    .forEachOrdered(needed::add);
        }
        return needed.stream().map(name -> function(name).source() + "\n").collect(Collectors.joining("\n\n"));
    }

    static byte @Nullable [] resource(String name) {
        return OperatorLines.resource(Recipes.class, name);
    }

    private static OperatorLines lines(String name) {
        return new OperatorLines(Objects.requireNonNull(resource(name)));
    }
}
