package dev.opcompat.internal.snapshot;

import static dev.opcompat.internal.snapshot.SnapshotWriter.FORMAT;
import static dev.opcompat.internal.snapshot.SnapshotWriter.FORMAT_KEY;
import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.yaml.Fields;
import dev.opcompat.internal.yaml.Yaml;
import dev.opcompat.internal.yaml.YamlNode;
import dev.opcompat.internal.yaml.YamlNode.Scalar;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Verdict;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads what {@link SnapshotWriter} wrote, in any release, and reports every mistake with its line. */
final class SnapshotParser {
    private static final List<String> REQUIRED = List.of("backends", "inputs", "outputs", "operators");
    private static final List<String> KEYS = List.of(
            FORMAT_KEY,
            "backends",
            "warnings",
            "inputs",
            "outputs",
            "ranges",
            "parameters",
            "buffers",
            "constants",
            "operators");

    private final Problems problems = new Problems();
    private final Map<String, Dimension> ranges = new HashMap<>();

    private SnapshotParser() {}

    /**
     * Parses a file's text.
     *
     * @throws OpcompatException if it is no snapshot that this release can read
     */
    static Snapshot parse(String text, String file, String name) {
        YamlNode document = Yaml.parse(text, file);
        if (!(document instanceof YamlNode.Mapping)) {
            throw new OpcompatException(file + ": is " + (document.isNull() ? "empty" : "not a snapshot")
                    + ". Write it again with the snapshot command.");
        }
        return new SnapshotParser().snapshot(document, file, name);
    }

    private Snapshot snapshot(YamlNode document, String file, String name) {
        Fields fields = Fields.of(document, "a snapshot", problems);
        checkFormat(fields);
        fields.allowOnly(KEYS);
        REQUIRED.stream()
                .filter(key -> !fields.has(key))
                .forEach(key -> problems.add(fields.location(), quote(key) + " is missing. Was the file cut short?"));
        for (YamlNode.Entry entry : fields.mapping("ranges").entries()) {
            Fields range = fieldsOf(entry, "min", "max");
            String expression = entry.key().text();
            Long min = range.integer("min").orElse(null);
            ranges.put(
                    expression,
                    new Dimension.Dynamic(expression, min, range.integer("max").orElse(null)));
        }
        Snapshot snapshot = new Snapshot(
                file,
                name,
                fields.list("inputs").stream().map(this::value).toList(),
                fields.list("outputs").stream().map(this::value).toList(),
                tally(fields.mapping("parameters")),
                tally(fields.mapping("buffers")),
                tally(fields.mapping("constants")),
                operators(fields.mapping("operators")),
                findings(fields.mapping("warnings")),
                fields.mapping("backends").entries().stream().map(this::backend).toList());
        problems.throwIfAny();
        refuseOverflow(snapshot);
        return snapshot;
    }

    private static void refuseOverflow(Snapshot snapshot) {
        try {
            snapshot.totalBytes();
            List.of(snapshot.parameters(), snapshot.buffers(), snapshot.constants())
                    .forEach(Weights.Tally::totalElements);
        } catch (ArithmeticException e) {
            throw new OpcompatException(
                    snapshot.file()
                            + ": its weights add up to more than 2^63. Write it again with the snapshot command.",
                    e);
        }
    }

    /** Comes first and alone: in another format, every other key may look like a mistake. */
    private void checkFormat(Fields fields) {
        Location at = fields.locationOf(FORMAT_KEY);
        if (fields.node(FORMAT_KEY).isEmpty()) {
            problems.add(
                    at,
                    "has no " + quote(FORMAT_KEY) + ", so it is not a snapshot. Write one with the snapshot command.");
        }
        fields.integer(FORMAT_KEY)
                .filter(format -> format < 1 || format > FORMAT)
                .ifPresent(format -> problems.add(
                        at,
                        "this snapshot has format " + format + ", and this release reads formats 1 to " + FORMAT + ". "
                                + (format > FORMAT ? "A newer opcompat wrote it: update yours." : "Write it again.")));
        problems.throwIfAny();
    }

    private Snapshot.OnBackend backend(YamlNode.Entry entry) {
        Fields fields = fieldsOf(entry, "revision", "verdict", "engines", "supportedCalls", "totalCalls", "findings");
        Snapshot.Split split = fields.has("engines")
                ? new Snapshot.Split(
                        count(fields, "engines"), count(fields, "supportedCalls"), count(fields, "totalCalls"))
                : null;
        return new Snapshot.OnBackend(
                entry.key().text().strip(),
                fields.requiredText("revision").map(Scalar::text).orElse(""),
                word(fields.requiredText("verdict"), "verdict", Verdict.values(), Verdict::id)
                        .orElse(Verdict.UNCERTAIN),
                findings(fields.mapping("findings")),
                split);
    }

    private List<Snapshot.Entry> findings(Fields findings) {
        Map<String, Snapshot.Entry> byId = new TreeMap<>();
        for (YamlNode.Entry entry : findings.entries()) {
            Fields fields = fieldsOf(entry, "severity", "calls");
            Severity severity = word(fields.requiredText("severity"), "severity", Severity.values(), Severity::id)
                    .orElse(Severity.INFO);
            int calls = count(fields, "calls");
            read(entry.key(), id -> finding(id, severity, calls))
                    .ifPresent(finding -> putOnce(byId, finding.id(), finding, entry.key()));
        }
        return List.copyOf(byId.values());
    }

    private static Snapshot.Entry finding(String id, Severity severity, int calls) {
        String[] parts = id.split(":", 2);
        if (parts.length < 2) {
            throw new OpcompatException(
                    quote(id) + " is not a finding's id, such as no-converter:aten.lgamma.default.");
        }
        FindingKind kind = Spellings.oneOf(List.of(FindingKind.values()), FindingKind::id, "kind of finding", parts[0]);
        return new Snapshot.Entry(kind, Spellings.operator(parts[1]), severity, calls, null);
    }

    private Snapshot.Value value(YamlNode node) {
        Fields fields = Fields.of(node, "each input and output", problems)
                .allowOnly(List.of("path", "name", "position", "kind", "dtype", "shape", "value", "mutated"));
        List<Dimension> shape = new ArrayList<>();
        fields.texts("shape").forEach(size -> read(size, this::size).ifPresent(shape::add));
        return new Snapshot.Value(
                fields.requiredText("path").map(Scalar::text).orElse(""),
                fields.has("position") ? count(fields, "position") : null,
                word(fields.text("kind"), "kind of value", ValueSpec.Kind.values(), ValueSpec.Kind::id)
                        .orElse(ValueSpec.Kind.TENSOR),
                fields.text("dtype").map(SnapshotParser::dtype).orElse(null),
                shape,
                fields.text("value").map(Scalar::text).orElse(null),
                fields.flag("mutated", false),
                fields.text("name").map(Scalar::text).orElse(null));
    }

    private Dimension size(String text) {
        Dimension dynamic = ranges.get(text);
        if (dynamic != null) {
            return dynamic;
        }
        try {
            return new Dimension.Static(Long.parseLong(text));
        } catch (NumberFormatException e) {
            throw new OpcompatException(
                    "the size " + quote(text) + " is neither a number nor listed under 'ranges'.", e);
        }
    }

    private Weights.Tally tally(Fields dtypes) {
        Map<String, Long> elements = new HashMap<>();
        Map<String, Long> bytes = new HashMap<>();
        for (YamlNode.Entry entry : dtypes.entries()) {
            Fields fields = fieldsOf(entry, "elements", "bytes");
            if (fields.has("elements")) {
                elements.put(dtype(entry.key()), amount(fields, "elements", Long.MAX_VALUE));
            }
            putOnce(bytes, dtype(entry.key()), amount(fields, "bytes", Long.MAX_VALUE), entry.key());
        }
        return new Weights.Tally(elements, bytes);
    }

    private static String dtype(Scalar name) {
        return name.text().strip().toLowerCase(Locale.ROOT).replaceFirst("^torch\\.", "");
    }

    private Map<Operator, Integer> operators(Fields counts) {
        Map<Operator, Integer> operators = new HashMap<>();
        for (YamlNode.Entry entry : counts.entries()) {
            int calls = count(counts, entry.key().text());
            read(entry.key(), Spellings::operator)
                    .ifPresent(operator -> putOnce(operators, operator, calls, entry.key()));
        }
        return operators;
    }

    private <K, V> void putOnce(Map<K, V> map, K key, V value, Scalar written) {
        if (map.put(key, value) != null) {
            problems.add(written.location(), quote(key.toString()) + " is listed twice, in two spellings.");
        }
    }

    private Fields fieldsOf(YamlNode.Entry entry, String... keys) {
        return Fields.of(entry.value(), quote(entry.key().text()), problems).allowOnly(List.of(keys));
    }

    private int count(Fields fields, String key) {
        return (int) amount(fields, key, Integer.MAX_VALUE);
    }

    private long amount(Fields fields, String key, long most) {
        long amount =
                fields.requiredText(key).flatMap(text -> fields.integer(key)).orElse(0L);
        if (amount < 0 || amount > most) {
            problems.add(fields.locationOf(key), quote(key) + " cannot be " + amount + ".");
        }
        return amount;
    }

    private <T> Optional<T> word(Optional<Scalar> written, String what, T[] choices, Function<T, String> spelling) {
        return written.flatMap(text -> read(text, typed -> Spellings.oneOf(List.of(choices), spelling, what, typed)));
    }

    private <T> Optional<T> read(Scalar written, Function<String, T> meaning) {
        return problems.attempt(written.location(), () -> meaning.apply(written.text()));
    }
}
