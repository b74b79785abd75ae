package dev.opcompat.internal.snapshot;

import static dev.opcompat.internal.yaml.Yaml.flowScalar;
import static dev.opcompat.internal.yaml.Yaml.scalar;

import dev.opcompat.report.Dimension;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Weights;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a snapshot as YAML with one fact a line, in a fixed order, so that {@code git diff} shows only what changed. */
final class SnapshotWriter {
    static final String FORMAT_KEY = "snapshotFormat";

    /** The newest. Format 2 added the names of values, and the findings of calls that a .pte does not delegate. */
    static final int FORMAT = 2;

    /** YAML wants a longer key announced with a question mark. */
    private static final int LONGEST_PLAIN_KEY = 1000;

    private final StringBuilder out = new StringBuilder();

    private SnapshotWriter() {}

    /** The text leaves out the program's name, which the file's name gives. */
    static String write(Snapshot snapshot) {
        SnapshotWriter writer = new SnapshotWriter();
        writer.line(
                0,
                "# An opcompat snapshot. Commit it, and renew it with `opcompat snapshot` or `mvn opcompat:snapshot`.");
        writer.entry(0, FORMAT_KEY, oldestFormatFor(snapshot));
        writer.heading("backends", snapshot.backends().isEmpty());
        snapshot.backends().stream()
                .sorted(Comparator.comparing(Snapshot.OnBackend::backend))
                .forEach(writer::backend);
        writer.findings(0, "warnings", snapshot.warnings());
        writer.values("inputs", snapshot.inputs());
        writer.values("outputs", snapshot.outputs());
        writer.ranges(snapshot);
        writer.tally("parameters", snapshot.parameters());
        writer.tally("buffers", snapshot.buffers());
        writer.tally("constants", snapshot.constants());
        writer.heading("operators", snapshot.operators().isEmpty());
        snapshot.operators().forEach((operator, calls) -> writer.entry(1, Spellings.of(operator), calls));
        return writer.out.toString();
    }

    /** A file that needs nothing newer stays as it is, and earlier releases go on reading it. */
    private static int oldestFormatFor(Snapshot snapshot) {
        boolean named = Stream.concat(snapshot.inputs().stream(), snapshot.outputs().stream())
                .anyMatch(value -> value.name() != null);
        boolean undelegated = snapshot.backends().stream()
                .flatMap(backend -> backend.findings().stream())
                .anyMatch(finding -> finding.kind() == FindingKind.NOT_DELEGATED);
        return named || undelegated ? 2 : 1;
    }

    private void backend(Snapshot.OnBackend backend) {
        line(1, scalar(backend.backend()) + ":");
        entry(2, "revision", scalar(backend.revision()));
        entry(2, "verdict", backend.verdict().id());
        Snapshot.Split split = backend.split();
        if (split != null) {
            entry(2, "engines", split.engines());
            entry(2, "supportedCalls", split.supportedCalls());
            entry(2, "totalCalls", split.totalCalls());
        }
        findings(2, "findings", backend.findings());
    }

    private void findings(int depth, String key, List<Snapshot.Entry> findings) {
        if (!findings.isEmpty()) {
            line(depth, key + ":");
        }
        for (Snapshot.Entry finding : findings) {
            String id = finding.kind().id() + ":" + Spellings.of(finding.operator());
            entry(depth + 1, id, "{severity: " + finding.severity().id() + ", calls: " + finding.calls() + "}");
        }
    }

    private void values(String key, List<Snapshot.Value> values) {
        line(0, key + (values.isEmpty() ? ": []" : ":"));
        for (Snapshot.Value value : values) {
            line(1, "- path: " + scalar(value.path()));
            if (value.name() != null) {
                entry(2, "name", scalar(value.name()));
            }
            if (value.position() != null) {
                entry(2, "position", value.position());
            }
            if (value.kind() != ValueSpec.Kind.TENSOR) {
                entry(2, "kind", value.kind().id());
            }
            if (value.dtype() != null) {
                entry(2, "dtype", scalar(value.dtype()));
            }
            if (value.dtype() != null || !value.shape().isEmpty()) {
                entry(
                        2,
                        "shape",
                        value.shape().stream().map(SnapshotWriter::size).collect(Collectors.joining(", ", "[", "]")));
            }
            if (value.constant() != null) {
                entry(2, "value", scalar(value.constant()));
            }
            if (value.mutated()) {
                entry(2, "mutated", true);
            }
        }
    }

    private static String size(Dimension size) {
        return size instanceof Dimension.Static ? size.toString() : flowScalar(size.toString());
    }

    private void ranges(Snapshot snapshot) {
        Map<String, String> ranges = new TreeMap<>();
        Stream.concat(snapshot.inputs().stream(), snapshot.outputs().stream())
                .flatMap(value -> value.shape().stream())
                .forEach(size -> {
                    if (size instanceof Dimension.Dynamic dynamic) {
                        ranges.put(dynamic.expression(), range(dynamic));
                    }
                });
        if (!ranges.isEmpty()) {
            line(0, "ranges:");
        }
        ranges.forEach((expression, range) -> entry(1, expression, range));
    }

    private static String range(Dimension.Dynamic size) {
        StringJoiner bounds = new StringJoiner(", ", "{", "}");
        if (size.min() != null) {
            bounds.add("min: " + size.min());
        }
        if (size.max() != null) {
            bounds.add("max: " + size.max());
        }
        return bounds.toString();
    }

    /** Weights that a delegate holds have bytes, and no count of elements. */
    private void tally(String key, Weights.Tally tally) {
        if (!tally.bytes().isEmpty()) {
            line(0, key + ":");
        }
        tally.bytes().forEach((dtype, bytes) -> {
            Long elements = tally.elements().get(dtype);
            entry(1, dtype, "{" + (elements == null ? "" : "elements: " + elements + ", ") + "bytes: " + bytes + "}");
        });
    }

    private void heading(String key, boolean empty) {
        line(0, key + (empty ? ": {}" : ":"));
    }

    private void entry(int depth, String key, Object value) {
        String spelled = scalar(key);
        if (spelled.length() > LONGEST_PLAIN_KEY) {
            line(depth, "? " + spelled);
            line(depth, ": " + value);
        } else {
            line(depth, spelled + ": " + value);
        }
    }

    private void line(int depth, String text) {
        out.append("  ".repeat(depth)).append(text).append('\n');
    }
}
