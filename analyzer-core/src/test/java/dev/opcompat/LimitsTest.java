package dev.opcompat;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Verdict;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits that the manual states: input at each is read, and input past it is refused by name. */
class LimitsTest {
    private static final Opcompat OPCOMPAT = Opcompat.create().withBackends(List.of("onnx"));
    private static final Path SNAPSHOT = Path.of("src/test/resources/snapshots/format-1.opcompat.yaml");

    @TempDir
    Path folder;

    @Test
    void aGraphIsRefusedByItsDeclaredSizeAndHeldToIt() throws IOException {
        Path file = edited("cond", json -> json);

        assertThat(refusal(declaring(file, (1 << 30) + 1))).contains("limit of 1,024 MiB of graphs");
        assertThat(refusal(declaring(file, 100))).contains("larger than the archive says");
    }

    @Test
    void entries() throws IOException {
        Path file = folder.resolve("many.pt2");
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setMethod(ZipEntry.STORED);
            for (int index = 0; index <= 250_000; index++) {
                ZipEntry entry = new ZipEntry("m/" + index);
                entry.setSize(0);
                entry.setCrc(0);
                zip.putNextEntry(entry);
            }
        }

        assertThat(refusal(file)).contains("limit of 250,000 entries");
    }

    @Test
    void entriesThatNoHeapCouldList() throws IOException {
        ByteBuffer zip = ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
        zip.putInt(0, 0x04034b50)
                .putInt(30, 0x06064b50)
                .putLong(62, 1L << 40)
                .putInt(86, 0x07064b50)
                .putLong(94, 30);
        zip.putInt(106, 0x06054b50).putInt(114, -1);

        assertThat(refusal(Files.write(folder.resolve("many.pt2"), zip.array())))
                .contains("limit of 250,000 entries");
    }

    @Test
    void linesOfYaml() throws IOException {
        String text = Files.readString(SNAPSHOT);
        String longest = text + "\n".repeat(500_000 - (int) text.lines().count());

        assertThat(snapshotProblems(longest)).isEmpty();
        assertThat(snapshotProblems(longest + "\n")).singleElement().asString().contains("limit of 500,000 lines");
    }

    @Test
    void aConditionAsDeepAsTheLimitAllowsIsApplied() throws IOException {
        String profile = "extends: onnx\nsupported: [{operator: digamma, when: %s}]";
        Path file = Files.writeString(
                folder.resolve("deep.yaml"), profile.formatted("(".repeat(99) + "True" + ")".repeat(99)));

        Report report = OPCOMPAT.withBackends(List.of(file.toString())).inspect(List.of(Fixtures.path("cond")));

        assertThat(report.programs().get(0).backends().get(0).verdict()).isEqualTo(Verdict.RUNS);
    }

    @Test
    void programs() throws IOException {
        Map<String, String> entries = new HashMap<>();
        for (int index = 0; index <= 1000; index++) {
            entries.put("m/models/" + index + ".json", "");
        }

        assertThat(refusal(Fixtures.archive(folder.resolve("many.pt2"), entries)))
                .contains("limit of 1,000 programs");
    }

    @Test
    void nesting() throws IOException {
        assertRead(withField("[".repeat(499) + "]".repeat(499)));
        assertThat(refusal(withField("[".repeat(500) + "]".repeat(500)))).contains("limit of 500 levels");
    }

    @Test
    void graphsNestedAsDeeplyAsTheLimitAllowsAreJudged() throws IOException {
        String graph = "{\"inputs\": [], \"outputs\": [], \"nodes\": [%s]}";
        String call = "{\"target\": \"torch.ops.higher_order.cond\","
                + " \"inputs\": [{\"arg\": {\"as_graph\": {\"name\": \"g\", \"graph\": %s}}}]}";
        String nested = graph.formatted("");
        for (int depth = 0; depth < 70; depth++) {
            nested = graph.formatted(call.formatted(nested));
        }
        String program =
                "{\"graph_module\": {\"graph\": %s, \"signature\": {\"input_specs\": [], \"output_specs\": []}},"
                        + " \"schema_version\": {\"major\": 8}}";

        Path file =
                Fixtures.archive(folder.resolve("deep.pt2"), Map.of("m/models/model.json", program.formatted(nested)));

        assertThat(assertRead(file).graph().operators()).containsEntry(Operator.parse("higher_order.cond"), 70);
    }

    @Test
    void stringsAndNumbers() throws IOException {
        assertRead(edited("cond", json -> json.replace("2.13.0", "2".repeat(4_000_000))));
        assertThat(refusal(edited("cond", json -> json.replace("2.13.0", "2".repeat(4_000_001)))))
                .contains("limit of 4,000,000 characters");
        assertThat(refusal(withField("1".repeat(1001)))).contains("limit of 1,000 digits");
    }

    @Test
    void symbolicSizes() throws IOException {
        assertRead(withSize("s".repeat(100_000)));
        assertThat(refusal(withSize("s".repeat(100_001)))).contains("limit of 100,000 characters in a symbolic size");
    }

    @Test
    void aSizeBeyondALongIsNotClampedToOne() throws IOException {
        Path file = edited("cond", json -> json.replace("{\"as_int\": 3}", "{\"as_int\": 1" + "0".repeat(30) + "}"));

        assertThat(refusal(file)).contains("a tensor has the size 2^63");
    }

    @Test
    void theListsOfAPte() throws IOException {
        byte[] sound = Files.readAllBytes(Path.of("src/test/resources/executorch/1.6/no_kernel.pte"));
        ByteBuffer content = ByteBuffer.wrap(Arrays.copyOf(sound, 21_000_000)).order(ByteOrder.LITTLE_ENDIAN);
        content.putLong(16, 20_500_000).putLong(24, 20_500_000); // The header's program size and start of segments.
        int program = content.getInt(0);
        int methodsField = program + content.getShort(program - content.getInt(program) + 6);
        content.putInt(methodsField + content.getInt(methodsField), 5_000_001);

        assertThat(refusal(Files.write(folder.resolve("long.pte"), content.array())))
                .contains("limit of 5,000,000 items");
    }

    @Test
    void snapshotsHoldAnyCountThatAProgramCanAndNoMore() throws IOException {
        String text = Files.readString(SNAPSHOT);

        assertThat(snapshotProblems(text.replace("39984", "9000000000000000000")))
                .isEmpty();
        assertThat(snapshotProblems(text.replace("39984", "9223372036854775807")))
                .singleElement()
                .asString()
                .contains("add up to more than 2^63");
        assertThat(snapshotProblems(text.replace("39984", "9223372036854775808")))
                .singleElement()
                .asString()
                .contains("fits in 64 bits");
    }

    @Test
    void aZipOfSnapshotsIsLimitedAndVerified() throws IOException {
        Path zip = Fixtures.archive(folder.resolve("all.zip"), Map.of("a.opcompat.yaml", Files.readString(SNAPSHOT)));
        Files.writeString(zip, Files.readString(zip, ISO_8859_1).replace("9996", "9997"), ISO_8859_1);

        assertThat(problemsOfBaseline(zip)).singleElement().asString().contains("wrong checksum");
        assertThat(problemsOfBaseline(declaring(zip, (64 << 20) + 1)))
                .singleElement()
                .asString()
                .contains("limit of 64 MiB of snapshots");
    }

    @Test
    void profilesThatExtendEachOther() throws IOException {
        Files.writeString(folder.resolve("0.yaml"), "extends: onnx");
        for (int index = 1; index <= 21; index++) {
            Files.writeString(folder.resolve(index + ".yaml"), "extends: " + (index - 1) + ".yaml");
        }
        Opcompat inFolder = Opcompat.create().withBaseFolder(folder);

        assertThat(inFolder.withBackends(List.of("20.yaml")).backends()).hasSize(1);
        assertThatThrownBy(inFolder.withBackends(List.of("21.yaml"))::backends)
                .hasMessageContaining("over 20 profiles extend each other");
        Files.writeString(folder.resolve("0.yaml"), "extends: 2.yaml");
        assertThatThrownBy(inFolder.withBackends(List.of("2.yaml"))::backends)
                .hasMessageContaining("in a circle: 2.yaml -> 1.yaml -> 0.yaml -> 2.yaml");
    }

    @Test
    void aFloodOfMistakesIsCutShort() throws IOException {
        Path file = Files.writeString(folder.resolve("flood.yaml"), "supported:\n" + "- []\n".repeat(203));

        assertThatThrownBy(Opcompat.create().withBackends(List.of(file.toString()))::backends)
                .hasMessageContaining("flood.yaml:201: ")
                .hasMessageNotContaining("flood.yaml:202: ")
                .hasMessageEndingWith("Correct these to see the rest.");
    }

    private Path edited(String fixture, UnaryOperator<String> edit) throws IOException {
        return Fixtures.edited(fixture, folder.resolve("edited.pt2"), edit);
    }

    private Path withField(String value) throws IOException {
        return edited("cond", json -> "{\"extra\": " + value + ", " + json.substring(1));
    }

    private Path withSize(String expression) throws IOException {
        return edited(
                "cond",
                json -> json.replace("{\"as_int\": 3}", "{\"as_expr\": {\"expr_str\": \"" + expression + "\"}}"));
    }

    /** Changes the inflated size that an archive gives for its last entry. */
    private static Path declaring(Path archive, int size) throws IOException {
        byte[] bytes = Files.readAllBytes(archive);
        int listing = new String(bytes, ISO_8859_1).lastIndexOf("PK\1\2");
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(listing + 24, size);
        return Files.write(archive, bytes);
    }

    private static ProgramReport assertRead(Path file) {
        Report report = OPCOMPAT.inspect(List.of(file));
        assertThat(report.problems()).isEmpty();
        return report.programs().get(0);
    }

    /** Also checks that the file hides no other. */
    private static String refusal(Path file) {
        Report report = OPCOMPAT.inspect(List.of(file, Fixtures.path("convnet")));
        assertThat(report.programs()).map(ProgramReport::name).containsExactly("convnet");
        return report.problems().get(0).reason();
    }

    private List<String> snapshotProblems(String text) throws IOException {
        return problemsOfBaseline(Files.writeString(folder.resolve("a.opcompat.yaml"), text));
    }

    private List<String> problemsOfBaseline(Path baseline) {
        return OPCOMPAT.review(folder).diff(baseline, SNAPSHOT).problems().stream()
                .map(Problem::message)
                .toList();
    }
}
