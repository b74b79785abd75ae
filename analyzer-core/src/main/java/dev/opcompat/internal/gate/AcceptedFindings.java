package dev.opcompat.internal.gate;

import static dev.opcompat.internal.gate.Selector.composed;
import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.internal.profile.BundledProfiles;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.internal.text.TextFiles;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A user's file of findings that do not fail the gate. It remembers which entries were needed. */
final class AcceptedFindings {
    private static final int FORMAT = 1;

    /** The reason in the entries that a failed check prints. It is refused, so pasting them unread accepts nothing. */
    private static final String PLACEHOLDER = "TODO";

    /** Empty lists stand for every model and every backend. */
    private record Entry(
            Location location,
            String id,
            Selector selector,
            List<String> models,
            List<Scalar> backends,
            String reason) {

        /** The name of a .pte keeps its extension, which tells it from the .pt2 beside it. */
        boolean covers(String program, Concern concern) {
            return (models.isEmpty() || models.contains(program) || models.contains(program + ".pt2"))
                    && selector.matches(concern.id())
                    && (concern.backend().isEmpty() || appliesTo(concern.backend()));
        }

        boolean appliesTo(String backend) {
            return backends.isEmpty() || backends.stream().anyMatch(name -> means(name, backend));
        }
    }

    private final List<Entry> entries = new ArrayList<>();

    /** Positions in the list of entries. A file may have one for each of thousands of findings. */
    private final Map<String, List<Integer>> byKey = new HashMap<>();

    private final Set<Entry> used = new HashSet<>();

    /** Accepts nothing. */
    AcceptedFindings() {}

    /** Throws an {@link dev.opcompat.OpcompatException} with every mistake in the file. */
    static AcceptedFindings read(Path file, String label) {
        AcceptedFindings accepted = new AcceptedFindings();
        YamlNode document = Yaml.parse(TextFiles.read(file), label);
        if (document.isNull()) {
            return accepted;
        }
        Problems problems = new Problems();
        List<YamlNode> items = document instanceof YamlNode.Sequence list ? list.items() : itemsOf(document, problems);
        items.forEach(item -> entry(item, problems).ifPresent(accepted::add));
        problems.throwIfAny();
        return accepted;
    }

    private void add(Entry entry) {
        byKey.computeIfAbsent(entry.selector().key(), key -> new ArrayList<>()).add(entries.size());
        entries.add(entry);
    }

    private static List<YamlNode> itemsOf(YamlNode document, Problems problems) {
        Fields fields = Fields.of(document, "a file of accepted findings", problems);
        if (fields.integer("format").filter(format -> format != FORMAT).isPresent()) {
            problems.add(
                    fields.locationOf("format"), "this release reads format " + FORMAT + " only. Update opcompat.");
            problems.throwIfAny();
        }
        return fields.allowOnly(List.of("format", "accepted")).list("accepted");
    }

    private static Optional<Entry> entry(YamlNode item, Problems problems) {
        Fields fields = Fields.of(item, "each entry, with its 'finding' and 'reason',", problems)
                .allowOnly(List.of("finding", "reason", "model", "backend"));
        Optional<String> reason =
                fields.requiredText("reason").map(text -> text.text().strip());
        if (reason.filter(text -> text.isEmpty() || text.equals(PLACEHOLDER)).isPresent()) {
            problems.add(fields.locationOf("reason"), "'reason' must say why the finding is acceptable.");
        }
        List<String> models = names(fields, "model", problems).stream()
                .map(name -> composed(name.text().strip()))
                .toList();
        List<Scalar> backends = names(fields, "backend", problems);
        return fields.requiredText("finding")
                .flatMap(id -> problems.attempt(id.location(), () -> Selector.parse(id.text()))
                        .map(selector ->
                                new Entry(id.location(), id.text(), selector, models, backends, reason.orElse(""))));
    }

    /** An empty value must not widen an entry to everything. */
    private static List<Scalar> names(Fields fields, String key, Problems problems) {
        List<Scalar> names = fields.textOrTexts(key);
        if (fields.has(key) && names.isEmpty()) {
            problems.add(
                    fields.locationOf(key), quote(key) + " needs a name. Leave the key out to mean every " + key + ".");
        }
        return names;
    }

    /** A name without a version or variant stands for each of them. */
    private static boolean means(Scalar written, String backend) {
        String name = composed(written.text().strip()).toLowerCase(Locale.ROOT);
        String id = backend.toLowerCase(Locale.ROOT);
        return id.equals(name)
                || id.startsWith(name + "@")
                || id.startsWith(name + "+")
                || id.replaceFirst("@[^+]*", "").equals(name);
    }

    /** The user's reason, if an entry covers this. */
    Optional<String> reasonFor(String program, Concern concern) {
        String name = composed(program);
        List<Entry> covering = Selector.keysOf(concern.id())
                .flatMap(key -> byKey.getOrDefault(key, List.of()).stream())
                .sorted()
                .map(entries::get)
                .filter(entry -> entry.covers(name, concern))
                .toList();
        used.addAll(covering);
        return covering.stream().map(Entry::reason).findFirst();
    }

    /** A sentence for each entry that covered nothing, unless it is for a backend that was not checked. */
    List<String> stale(List<String> backends, List<String> programs) {
        return entries.stream()
                .filter(entry -> !used.contains(entry) && backends.stream().anyMatch(entry::appliesTo))
                .map(entry -> entry.location() + ": stale entry: nothing matches " + quote(entry.id())
                        + (entry.models().isEmpty() ? "" : " in " + quote(String.join(", ", entry.models())))
                        + "." + remedy(entry, programs))
                .toList();
    }

    private static String remedy(Entry entry, List<String> programs) {
        return entry.models().stream()
                .map(model -> model.replaceFirst("\\.pt2$", ""))
                .filter(model -> !programs.contains(model))
                .map(model -> Suggestions.didYouMean(model, programs))
                .filter(question -> !question.isEmpty())
                .findFirst()
                .orElse(" Remove it.");
    }

    /**
     * A sentence for each backend in the file that is neither checked nor bundled. That is no error, as it may be a
     * profile of the user's that another check uses.
     */
    List<String> unknownBackends(List<String> checked) {
        return entries.stream()
                .flatMap(entry -> entry.backends().stream())
                .filter(name -> checked.stream().noneMatch(id -> means(name, id)) && !isBundled(name))
                .map(name -> name.location() + ": " + quote(name.text()) + " is neither one of the backends of this"
                        + " check nor a bundled one, so nothing is accepted on it."
                        + Suggestions.didYouMean(name.text(), spellings(checked)))
                .toList();
    }

    private static boolean isBundled(Scalar written) {
        String name = BundledProfiles.nameOf(written.text().strip().toLowerCase(Locale.ROOT));
        return BundledProfiles.versionsOf(name).stream()
                .flatMap(id -> Stream.concat(
                        Stream.of(id), BundledProfiles.variantsOf(id).stream().map(variant -> id + "+" + variant)))
                .anyMatch(id -> means(written, id));
    }

    private static List<String> spellings(List<String> checked) {
        return Stream.concat(checked.stream(), BundledProfiles.ids().stream())
                .flatMap(id -> Stream.of(id, BundledProfiles.nameOf(id)))
                .toList();
    }
}
