package dev.opcompat.codegen.oplist;

import dev.opcompat.codegen.Summary;
import dev.opcompat.internal.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Why each operator is in a selective build.
 *
 * @param models the files that were merged
 * @param allOperators whether some model asks for every operator, so that nothing is left out of the build
 * @param operators sorted by name
 * @param caveats what the selection may lack, in sentences for the user
 */
public record SelectedOperators(List<String> models, boolean allOperators, List<Entry> operators, List<String> caveats)
        implements Summary {

    /**
     * One operator.
     *
     * @param root whether a model calls it itself, not just through other operators
     * @param models the models that need it
     */
    public record Entry(String name, boolean root, boolean training, boolean allOverloads, List<String> models) {
        public Entry {
            models = List.copyOf(models);
        }

        private String use() {
            return (root ? "root" : "indirect")
                    + (training ? ", training" : "")
                    + (allOverloads ? ", all overloads" : "");
        }
    }

    public SelectedOperators {
        models = List.copyOf(models);
        operators = List.copyOf(operators);
        caveats = List.copyOf(caveats);
    }

    /** The counts, in one sentence. */
    public String headline() {
        long roots = operators.stream().filter(Entry::root).count();
        long training = operators.stream().filter(Entry::training).count();
        return count(operators.size(), "operator") + " from " + count(models.size(), "model") + ": " + roots + " root, "
                + training + " for training." + (allOperators ? " A model asks for all others too." : "");
    }

    private static String count(int number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    @Override
    public String toText() {
        int nameWidth = operators.stream()
                .mapToInt(entry -> entry.name().length())
                .max()
                .orElse(1);
        int useWidth =
                operators.stream().mapToInt(entry -> entry.use().length()).max().orElse(1);
        String layout = "%-" + nameWidth + "s  %-" + useWidth + "s  %s";
        List<String> lines = opening();
        for (Entry entry : operators) {
            lines.add(String.format(Locale.ROOT, layout, entry.name(), entry.use(), neededBy(entry)));
        }
        return String.join("\n", lines).stripTrailing() + "\n";
    }

    @Override
    public String toMarkdown() {
        List<String> lines = opening();
        lines.addAll(List.of("| Operator | Use | Needed by |", "|---|---|---|"));
        for (Entry entry : operators) {
            String plainText = neededBy(entry).replaceAll("[\\p{Punct}&&[^,./-]]", "\\\\$0");
            lines.add("| `" + entry.name() + "` | " + entry.use() + " | " + plainText + " |");
        }
        return String.join("\n", lines) + "\n";
    }

    private List<String> opening() {
        List<String> lines = new ArrayList<>(List.of(headline()));
        lines.addAll(caveats);
        lines.add("");
        return lines;
    }

    private String neededBy(Entry entry) {
        return models.size() > 2 && entry.models().size() == models.size()
                ? "all models"
                : String.join(", ", entry.models()).replaceAll("\\p{Cntrl}", "?");
    }

    @Override
    public String toJson() {
        List<EntryJson> entries = operators.stream()
                .map(each ->
                        new EntryJson(each.name(), each.root(), each.training(), each.allOverloads(), each.models()))
                .toList();
        return Json.text(new SelectionJson(Json.FORMAT_VERSION, models, allOperators, caveats, entries));
    }

    private record SelectionJson(
            int formatVersion,
            List<String> models,
            boolean allOperators,
            List<String> caveats,
            List<EntryJson> operators) {}

    private record EntryJson(String name, boolean root, boolean training, boolean allOverloads, List<String> models) {}
}
