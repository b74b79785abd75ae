package dev.opcompat.codegen.oplist;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.Yaml;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes a selection in the two forms that ExecuTorch's CMake build takes. It cannot take {@code selected_operators.yaml}. */
final class ExecuTorchBuildFiles {
    /** For {@code EXECUTORCH_SELECT_OPS_YAML}: a list of {@code op} entries. */
    private static final String YAML = "executorch_ops.yaml";

    /** For {@code EXECUTORCH_SELECT_OPS_LIST}: names with commas between them. */
    private static final String LIST = "executorch_ops.txt";

    private ExecuTorchBuildFiles() {}

    /** The text of each file, by its name. */
    static Map<String, String> of(Selection selection, Problems warnings) {
        warnOfWhatCannotBeNamed(selection, warnings);
        Set<String> kernels = selection.operators.keySet();
        List<Map<String, String>> entries =
                kernels.stream().map(kernel -> Map.of("op", kernel)).toList();
        // No final line end, which CMake's file(READ) would carry into a command line.
        return Map.of(YAML, SelectionYaml.heading(selection) + Yaml.write(entries), LIST, String.join(",", kernels));
    }

    private static void warnOfWhatCannotBeNamed(Selection selection, Problems warnings) {
        if (selection.allOperators) {
            warnings.add(
                    Location.of(YAML),
                    "has only the kernels that the models name, though one asks for all operators. Build ExecuTorch without a selection.");
        } else if (selection.operators.isEmpty()) {
            warnings.add(
                    Location.of(LIST),
                    "is empty, as the models call no kernel. ExecuTorch's build takes an empty list to mean every kernel, so pass it "
                            + YAML + ".");
        }
        selection.operators.forEach(
                (name, use) -> use.allOverloadsAt()
                        .ifPresent(
                                at -> warnings.add(
                                        at,
                                        quote(name)
                                                + " includes all overloads, but ExecuTorch's build selects a kernel only by its full name. List each overload.")));
    }
}
