package dev.opcompat.codegen.stubs;

import dev.opcompat.codegen.Summary;
import dev.opcompat.internal.json.Json;
import java.util.List;

/**
 * The kernels that a backend lacks for some programs. Operators are spelled as in the backend's file.
 *
 * @param backend its dispatch key
 * @param needed the kernels that the programs' calls reach whatever their arguments, most used first
 * @param sometimesNeeded those that composite operators call only for some arguments, most used first
 * @param notFollowed composite operators of which it is not known what they call
 * @param notAten custom operators, and others that the catalog lacks. Stubs cannot register them.
 */
public record NeededKernels(
        String backend, List<Need> needed, List<Need> sometimesNeeded, List<String> notFollowed, List<String> notAten)
        implements Summary {

    /**
     * One kernel to write.
     *
     * @param calls how many of the programs' calls lead to it
     * @param calledAs the operators of those calls
     */
    public record Need(String operator, int calls, List<String> calledAs) {
        public Need {
            calledAs = List.copyOf(calledAs);
        }

        private String toYaml() {
            String through = calledAs.equals(List.of(operator)) ? "" : ", as " + String.join(", ", calledAs);
            return "  - " + operator + "  # " + calls + (calls == 1 ? " call" : " calls") + through + "\n";
        }
    }

    public NeededKernels {
        needed = List.copyOf(needed);
        sometimesNeeded = List.copyOf(sometimesNeeded);
        notFollowed = List.copyOf(notFollowed);
        notAten = List.copyOf(notAten);
    }

    /** YAML whose items can be pasted under {@code supported}. */
    @Override
    public String toText() {
        StringBuilder yaml = new StringBuilder();
        if (needed.isEmpty() && sometimesNeeded.isEmpty()) {
            boolean complete = notFollowed.isEmpty() && notAten.isEmpty();
            yaml.append(
                    complete
                            ? "# The programs need no further kernel.\n"
                            : "# No further kernel is known to be needed.\n");
        } else {
            yaml.append("# Kernels that the programs still need, most used first.\nsupported:\n");
            needed.forEach(need -> yaml.append(need.toYaml()));
            yaml.append(sometimesNeeded.isEmpty() ? "" : "  # Needed only for some arguments of these calls:\n");
            sometimesNeeded.forEach(need -> yaml.append(need.toYaml()));
        }
        return yaml
                + remark("These composite operators may call further ones:", notFollowed)
                + remark("These are not ATen operators. Register their kernels by hand:", notAten);
    }

    private static String remark(String heading, List<String> operators) {
        return operators.isEmpty() ? "" : "# " + heading + "\n#   " + String.join("\n#   ", operators) + "\n";
    }

    @Override
    public String toMarkdown() {
        return "```yaml\n" + toText() + "```\n";
    }

    @Override
    public String toJson() {
        return Json.text(new NeededJson(
                Json.FORMAT_VERSION, backend, NeedJson.of(needed), NeedJson.of(sometimesNeeded), notFollowed, notAten));
    }

    private record NeededJson(
            int formatVersion,
            String backend,
            List<NeedJson> needed,
            List<NeedJson> sometimesNeeded,
            List<String> notFollowed,
            List<String> notAten) {}

    private record NeedJson(String operator, int calls, List<String> calledAs) {
        static List<NeedJson> of(List<Need> needs) {
            return needs.stream()
                    .map(need -> new NeedJson(need.operator(), need.calls(), need.calledAs()))
                    .toList();
        }
    }
}
