package dev.opcompat.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.PartitionOptions;
import dev.opcompat.Policy;
import dev.opcompat.internal.catalog.Catalog;
import dev.opcompat.internal.catalog.Schema;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.condition.TensorValue;
import dev.opcompat.internal.program.Expression;
import dev.opcompat.internal.program.Range;
import dev.opcompat.internal.program.Size;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Report;
import dev.opcompat.site.CheckFormat;
import dev.opcompat.site.Format;
import dev.opcompat.site.Site;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Gives an input to its parser and, if that takes it, to what comes after: verdicts, comparisons and output. */
final class Driver {
    private static final Path SOUND_SNAPSHOT = Seeds.FIXTURES.resolve("snapshots/format-1.opcompat.yaml");
    private static final Path SOUND_PROGRAM = Seeds.FIXTURES.resolve("programs/torch-2.13/multi_output.pt2");
    private static final Policy STRICT =
            Policy.DEFAULTS.withFailOn("info").withMaxBytes("1kB").withMaxParameters("10");

    /** Pages take far longer than all else, so only one input in this many gets them. */
    private static final int INPUTS_PER_SITE = 128;

    private final Path folder;
    private final Opcompat opcompat = Opcompat.create()
            .withBackends(List.of("onnx", "tensorrt", "executorch-xnnpack", "onnxruntime"))
            .withPartitions(PartitionOptions.DEFAULTS.withMinBlockSize(1));
    private final JsonEdits edits;

    /** Writes its files to the folder. */
    Driver(Path folder) throws IOException {
        this.folder = folder;
        // Else every check would search the checkout around the folder for source files.
        Files.createDirectories(folder.resolve(".git"));
        this.edits = new JsonEdits(
                Seeds.graphs(),
                Catalog.bundled().operators().stream()
                        .map(operator -> "torch.ops." + operator)
                        .toList());
    }

    boolean graph(byte[] input) throws IOException {
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(archive)) {
            zip.setLevel(0);
            ZipEntry entry = new ZipEntry("m/models/model.json");
            entry.setTime(0);
            zip.putNextEntry(entry);
            zip.write(edits.apply(input).getBytes(UTF_8));
        }
        return program("model.pt2", archive.toByteArray());
    }

    boolean program(String name, byte[] input) throws IOException {
        Report report = opcompat.inspect(List.of(Files.write(folder.resolve(name), input)));
        assertThat(report.programs().isEmpty()).isNotEqualTo(report.problems().isEmpty());
        if (report.programs().isEmpty()) {
            return false;
        }
        render(report);
        Path snapshots = folder.resolve("snapshots.zip");
        opcompat.snapshot(report, snapshots);
        Comparison withItself = opcompat.compare(snapshots, report);
        assertThat(withItself.problems()).as("problems of its own snapshot").isEmpty();
        render(withItself);
        Policy policy = report.programs().get(0).plan() == null ? STRICT : STRICT.withMaxParameters(null);
        render(opcompat.review(folder).check(report, null, policy));
        if (Arrays.hashCode(input) % INPUTS_PER_SITE == 0) {
            Site.of(report).withComparison(withItself).writeTo(folder.resolve("site"));
            DryRun run = opcompat.dryRun(List.of(folder.resolve(name)));
            Arrays.stream(Format.values()).forEach(format -> format.render(run));
        }
        return true;
    }

    boolean size(byte[] input) {
        Size.Symbolic size = new Size.Symbolic(
                new String(input, UTF_8), null, Map.of("s0", new Range(2L, 64L), "u0", new Range(0L, null)));
        Range range = size.range();
        if (range.min() != null && range.max() != null) {
            assertThat(range.min()).as("the least of %s", size).isLessThanOrEqualTo(range.max());
        }
        return !(size.expression() instanceof Expression.Unparsed);
    }

    boolean schema(byte[] input) {
        String text = new String(input, UTF_8);
        try {
            Schema schema = Schema.parse(text);
            assertThat(schema).hasToString(text);
            assertThat(Schema.parse(schema.toString()).signature()).isEqualTo(schema.signature());
            schema.kind();
            schema.operator();
            schema.tensorOptions();
            return true;
        } catch (OpcompatException refused) {
            return false;
        }
    }

    boolean snapshot(byte[] input) throws IOException {
        Path file = Files.write(folder.resolve("model.opcompat.yaml"), input);
        Comparison forwards = opcompat.review(folder).diff(file, SOUND_SNAPSHOT);
        render(forwards);
        if (forwards.problems().isEmpty()) {
            render(opcompat.review(folder).diff(SOUND_SNAPSHOT, file));
            render(opcompat.review(folder).check(opcompat.inspect(List.of(SOUND_PROGRAM)), file, STRICT));
        }
        return forwards.problems().isEmpty();
    }

    boolean profile(byte[] input) throws IOException {
        // A profile names other files. With no slash, written or escaped, they are all in the folder.
        if (new String(input, UTF_8).matches("(?s).*[/\\\\].*")) {
            return false;
        }
        Opcompat judge = opcompat.withBackends(
                List.of(Files.write(folder.resolve("profile.yaml"), input).toString()));
        try {
            Format.TEXT.renderBackends(judge.backends());
        } catch (OpcompatException refused) {
            return false;
        }
        Report report = judge.inspect(List.of(SOUND_PROGRAM));
        assertThat(report.problems()).isEmpty();
        render(report);
        Format.TEXT.renderExplanations(judge.explain("aten.sort"));
        return true;
    }

    boolean condition(byte[] input) {
        Condition condition;
        try {
            condition = Condition.parse(new String(input, UTF_8));
        } catch (OpcompatException refused) {
            return false;
        }
        TensorValue tensor = new TensorValue("float32", List.of(new Size.Symbolic("s0", 2L, Map.of()), 3L, 0L));
        Map<String, Object> arguments =
                Map.of("self", tensor, "size", List.of(2L, Long.MIN_VALUE), "dim", -1L, "alpha", 0.5, "mode", "mean");
        Call call = new Call(arguments, Map.of(), List.of(tensor), 1, false);
        // Profiles negate and join the conditions that they are given.
        assertThat(condition.negated().holds(call)).isEqualTo(!condition.holds(call) && !condition.isUndecided(call));
        assertThat(condition.and(condition.negated()).holds(call)).isFalse();
        return true;
    }

    private static void render(Report report) {
        Arrays.stream(Format.values()).forEach(format -> format.render(report));
    }

    private static void render(Comparison comparison) {
        Arrays.stream(Format.values()).forEach(format -> format.render(comparison));
    }

    private static void render(CheckResult result) {
        Arrays.stream(CheckFormat.values()).forEach(format -> format.render(result));
    }
}
