package dev.opcompat.internal.catalog;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The operators that a function, method or layer is exported as, from the recorded {@code names.json}. */
public final class PythonNames {
    private static final OperatorLines LINES =
            new OperatorLines(Objects.requireNonNull(OperatorLines.resource(PythonNames.class, "names.json")));

    /** How people shorten the start of a name, with what it stands for. */
    private static final List<Map.Entry<String, String>> SHORT = List.of(
            Map.entry("F.", "torch.nn.functional."),
            Map.entry("functional.", "torch.nn.functional."),
            Map.entry("nn.", "torch.nn."),
            Map.entry("Tensor.", "torch.Tensor."),
            Map.entry("linalg.", "torch.linalg."),
            Map.entry("fft.", "torch.fft."),
            Map.entry("special.", "torch.special."));

    private static final List<String> HOMES_OF_BARE_NAMES = List.of(
            "torch.",
            "torch.nn.functional.",
            "torch.nn.",
            "torch.Tensor.",
            "torch.linalg.",
            "torch.fft.",
            "torch.special.");

    private PythonNames() {}

    /** Whether it starts like a name in PyTorch's Python API, and so is no operator of a library. */
    public static boolean isPythonName(String typed) {
        String name = inFull(typed);
        return name.startsWith("torch.") && !name.startsWith("torch.ops.");
    }

    /** Empty if the name is not recorded. One with no dot is looked for in each of PyTorch's namespaces. */
    public static List<Operator> operatorsOf(String typed) {
        String name = inFull(typed);
        return (name.contains(".")
                        ? Stream.of(name)
                        : HOMES_OF_BARE_NAMES.stream().map(home -> home + name))
                .flatMap(each -> Stream.ofNullable(LINES.find(each, String[].class)))
                .limit(1)
                .flatMap(Stream::of)
                .map(Operator::parse)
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
        String name = typed.strip().replaceFirst("\\(\\)$", "");
        return SHORT.stream()
                .filter(each -> name.startsWith(each.getKey()))
                .findFirst()
                .map(each -> each.getValue() + name.substring(each.getKey().length()))
                .orElse(name);
    }
}
