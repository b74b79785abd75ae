package dev.opcompat.internal.catalog;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The operators that a function, method or layer is exported as, from the recorded {@code names.json}. */
public final class PythonNames {
    private static final OperatorLines LINES =
            new OperatorLines(Objects.requireNonNull(OperatorLines.resource(PythonNames.class, "names.json")));

    /** How people shorten the start of a name, with what it stands for. A method is written after a tensor's name. */
    public static final List<Map.Entry<String, String>> SHORT = List.of(
            Map.entry("F.", "torch.nn.functional."),
            Map.entry("functional.", "torch.nn.functional."),
            Map.entry("nn.", "torch.nn."),
            Map.entry("Tensor.", "torch.Tensor."),
            Map.entry("tensor.", "torch.Tensor."),
            Map.entry("input.", "torch.Tensor."),
            Map.entry("t.", "torch.Tensor."),
            Map.entry("x.", "torch.Tensor."),
            Map.entry("y.", "torch.Tensor."),
            Map.entry(".", "torch.Tensor."),
            Map.entry("linalg.", "torch.linalg."),
            Map.entry("fft.", "torch.fft."),
            Map.entry("special.", "torch.special."));

    private static final List<String> BY_FAMILIARITY =
            List.of("torch.nn.functional.", "torch.nn.", "torch.", "torch.Tensor.");

    /** The starts that PyTorch's manual shortens. */
    private static final List<String> USUALLY_SHORT = List.of("F.", "nn.", "Tensor.");

    private static final List<String> HOMES_OF_BARE_NAMES = List.of(
            "torch.",
            "torch.nn.functional.",
            "torch.nn.",
            "torch.Tensor.",
            "torch.linalg.",
            "torch.fft.",
            "torch.special.");

    private static final Pattern DIMENSIONS = Pattern.compile("\\dd$");

    /** Read on first use, as most runs look up one name or none. */
    private static final class ByOperator {
        static final Map<Operator, List<String>> NAMES = new HashMap<>();

        /** The operators that some name which calls them is named after. */
        static final Set<Operator> CLAIMED = new HashSet<>();

        /** The names among whose main operators each is. */
        static final Map<Operator, List<String>> MAIN_NAMES = new HashMap<>();

        static {
            Map<String, List<Operator>> all = new LinkedHashMap<>();
            LINES.keys().forEach(name -> all.put(name, recorded(name)));
            all.forEach((name, operators) -> {
                add(name, operators, NAMES);
                CLAIMED.addAll(namesakes(name, operators));
            });
            all.forEach((name, operators) -> add(name, mainOperators(name, operators), MAIN_NAMES));
        }

        private static void add(String name, List<Operator> operators, Map<Operator, List<String>> into) {
            operators.forEach(operator ->
                    into.computeIfAbsent(operator, unused -> new ArrayList<>()).add(name));
        }

        private ByOperator() {}
    }

    private PythonNames() {}

    /**
     * The names that stand for the operator, as people write them, such as {@code F.grid_sample}: the best known
     * first. A layer that calls it on the side, as {@code nn.LSTM} calls {@code zeros}, is not among them.
     */
    public static List<String> of(Operator operator) {
        return ByOperator.MAIN_NAMES.getOrDefault(operator, List.of()).stream()
                .sorted(Comparator.comparingInt(PythonNames::familiarity)
                        .thenComparing(name -> !isNamedAfter(name, operator)))
                .map(PythonNames::shortened)
                .toList();
    }

    /** Every name that calls the operator, if only on the side. */
    public static List<String> callersOf(Operator operator) {
        return ByOperator.NAMES.getOrDefault(operator, List.of()).stream()
                .map(PythonNames::shortened)
                .toList();
    }

    /** Those that are named after it; if none is, those that are not better known by another name. */
    private static List<Operator> mainOperators(String name, List<Operator> all) {
        List<Operator> namesakes = all.size() == 1 ? all : namesakes(name, all);
        return namesakes.isEmpty()
                ? all.stream()
                        .filter(each -> !ByOperator.CLAIMED.contains(each))
                        .toList()
                : namesakes;
    }

    private static List<Operator> namesakes(String name, List<Operator> operators) {
        return operators.stream().filter(each -> isNamedAfter(name, each)).toList();
    }

    /** As {@code nn.BatchNorm2d} is after {@code batch_norm}, and {@code torch.fft.rfft} after {@code fft_rfft}. */
    private static boolean isNamedAfter(String name, Operator operator) {
        String[] parts = name.split("\\.", -1);
        String last = letters(parts[parts.length - 1]);
        String own = letters(operator.name());
        return last.equals(own)
                || DIMENSIONS.matcher(last).replaceFirst("").equals(own)
                || (parts[1] + last).equals(own);
    }

    private static String letters(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    /** The lower, the more often people write a name from that namespace. */
    private static int familiarity(String name) {
        int position = BY_FAMILIARITY.indexOf(name.substring(0, name.lastIndexOf('.') + 1));
        return position < 0 ? BY_FAMILIARITY.size() : position;
    }

    private static String shortened(String name) {
        return SHORT.stream()
                .filter(each -> USUALLY_SHORT.contains(each.getKey()) && name.startsWith(each.getValue()))
                .findFirst()
                .map(each -> each.getKey() + name.substring(each.getValue().length()))
                .orElse(name);
    }

    private static List<Operator> recorded(String name) {
        return Stream.ofNullable(LINES.find(name, String[].class))
                .flatMap(Stream::of)
                .map(Operator::parse)
                .toList();
    }

    /** Whether it starts like a name in PyTorch's Python API, and so is no operator of a library. */
    public static boolean isPythonName(String typed) {
        String name = inFull(typed);
        return name.startsWith("torch.") && !name.startsWith("torch.ops.");
    }

    /** The main ones first; none if the name is not recorded. One with no dot is looked for in each of PyTorch's namespaces. */
    public static List<Operator> operatorsOf(String typed) {
        String name = inFull(typed);
        return (name.contains(".")
                        ? Stream.of(name)
                        : HOMES_OF_BARE_NAMES.stream().map(home -> home + name))
                .filter(each -> !recorded(each).isEmpty())
                .limit(1)
                .flatMap(each -> Stream.concat(mainOperators(each, recorded(each)).stream(), recorded(each).stream()))
                .distinct()
                .toList();
    }

    /** The error for a name that {@link #isPythonName} and is not recorded. */
    public static OpcompatException unknown(String typed) {
        return new OpcompatException(
                Problems.quote(typed) + " is not among the recorded names of PyTorch's functions, methods and layers."
                        + Suggestions.didYouMean(inFull(typed), LINES.keys())
                        + " 'opcompat inspect --all' lists the operators of a saved program.");
    }

    private static String inFull(String typed) {
        String name = typed.strip().replaceFirst("\\(.*\\)$", "");
        return SHORT.stream()
                .filter(each -> name.startsWith(each.getKey()))
                .findFirst()
                .map(each -> each.getValue() + name.substring(each.getKey().length()))
                .orElse(name);
    }
}
