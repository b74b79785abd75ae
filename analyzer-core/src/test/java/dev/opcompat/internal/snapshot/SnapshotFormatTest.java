package dev.opcompat.internal.snapshot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.internal.diff.Snapshots;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.Snapshot;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotFormatTest {
    /** Users have such files in their repositories. Never edit these; give a new key or format a file of its own. */
    private static final Path FROZEN = Path.of("src/test/resources/snapshots");

    private static final Path FORMAT_1 = FROZEN.resolve("format-1.opcompat.yaml");

    @Test
    void format1StillOpens() throws IOException {
        Snapshot snapshot = parse(Files.readString(FORMAT_1));

        assertThat(snapshot.inputs())
                .extracting(Snapshot.Value::summary)
                .containsExactly("float32[s0, 40, 2*s1]", "symInt s1", "'fast'");
        assertThat(snapshot.outputs().get(0).shape()).containsExactly(new Dimension.Dynamic("u0", 0L, null));
        assertThat(snapshot.totalBytes()).isEqualTo(40_208);
        assertThat(snapshot.operators()).containsEntry(new Operator("mylib", "helper", ""), 1);
        Snapshot.OnBackend tensorrt = snapshot.backends().get(1);
        assertThat(tensorrt.revision()).isEqualTo("00112233");
        assertThat(tensorrt.verdict()).isEqualTo(Verdict.FALLS_BACK);
        assertThat(tensorrt.split()).isEqualTo(new Snapshot.Split(2, 17, 20));
        assertThat(SnapshotWriter.write(snapshot)).isEqualTo(Files.readString(FORMAT_1));
    }

    @Test
    void theRareWordsOfFormat1StillOpen() throws IOException {
        String text = Files.readString(FROZEN.resolve("format-1-rare.opcompat.yaml"));

        Snapshot snapshot = parse(text);

        assertThat(snapshot.backends().get(0).findings()).hasSize(17);
        assertThat(snapshot.outputs())
                .extracting(Snapshot.Value::summary)
                .containsExactly("symFloat u0", "symBool u1 > 0", "object");
        assertThat(SnapshotWriter.write(snapshot)).isEqualTo(text);
    }

    @Test
    void format2StillOpens() throws IOException {
        String text = Files.readString(FROZEN.resolve("format-2.opcompat.yaml"));

        Snapshot snapshot = parse(text);

        assertThat(snapshot.inputs()).extracting(Snapshot.Value::name).containsExactly("x", "batch_ids", null);
        assertThat(snapshot.outputs()).extracting(Snapshot.Value::name).containsExactly("linear_1");
        assertThat(SnapshotWriter.write(snapshot)).isEqualTo(text);
    }

    @Test
    void format2OfAPteStillOpens() throws IOException {
        String text = Files.readString(FROZEN.resolve("format-2-pte.opcompat.yaml"));

        Snapshot snapshot = parse(text);

        Snapshot.OnBackend xnnpack = snapshot.backends().get(0);
        assertThat(xnnpack.split()).isEqualTo(new Snapshot.Split(2, 2, 5));
        assertThat(xnnpack.findings()).extracting(Snapshot.Entry::id).containsExactly("not-delegated:aten.argmax.out");
        assertThat(SnapshotWriter.write(snapshot)).isEqualTo(text);
    }

    @Test
    void aZipOfFormat1StillOpens() {
        Path zip = FROZEN.resolve("format-1.zip");

        Comparison comparison = Opcompat.create().review(FROZEN).diff(zip, zip);

        assertThat(comparison.problems()).isEmpty();
        List<Snapshot> snapshots =
                comparison.pairs().stream().map(ProgramDiff::before).toList();
        assertThat(snapshots)
                .extracting(Snapshot::name)
                .containsExactly("app/delegated.pte", "app/portable.pte", "both:decoder", "both:encoder", "caf\u00e9");
        Map<String, byte[]> entries = SnapshotArchive.read(zip);
        assertThat(snapshots)
                .allSatisfy(snapshot -> assertThat(entries.get(SnapshotNames.fileOf(snapshot.name())))
                        .asString(StandardCharsets.UTF_8)
                        .isEqualTo(SnapshotWriter.write(snapshot)));
    }

    static List<Path> programs() throws IOException {
        try (Stream<Path> files = Files.walk(Fixtures.FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".pt2"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("programs")
    void everyRealProgramSurvivesTheRoundTrip(Path program) {
        Snapshot snapshot = Snapshots.of(Fixtures.facts(program));

        assertThat(SnapshotParser.parse(SnapshotWriter.write(snapshot), snapshot.file(), snapshot.name()))
                .isEqualTo(snapshot);
    }

    @Test
    void renamedSymbolsAndMovedLinesGiveTheSameText(@TempDir Path folder) throws IOException {
        Path renamed = Fixtures.edited(
                "dynamic_shapes",
                folder.resolve("other.pt2"),
                json -> json.replaceAll("\\bs(\\d)(\\d)\\b", "s9$2$1").replaceAll("line (\\d+)", "line 1$1"));
        Path original = Fixtures.path("dynamic_shapes");

        assertThat(Fixtures.facts(renamed).signature())
                .isNotEqualTo(Fixtures.facts(original).signature());
        assertThat(SnapshotWriter.write(Snapshots.of(Fixtures.facts(renamed))))
                .isEqualTo(SnapshotWriter.write(Snapshots.of(Fixtures.facts(original))));
    }

    @Test
    void aVeryLongSizeIsStillYaml() throws IOException {
        String sum = "\"" + "s0 + ".repeat(300) + "1\"";
        Snapshot snapshot = parse(
                Files.readString(FORMAT_1).replace("[u0]", "[" + sum + "]").replace("  u0:", "  ? " + sum + "\n  :"));

        assertThat(parse(SnapshotWriter.write(snapshot))).isEqualTo(snapshot);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aten.add.Tensor     | torch.ops.aten.add.Tensor
            aten.add.Tensor     | add.Tensor
            aten.cummax.default | aten::cummax
            operator.getitem    | _operator.getitem
            fallsBack           | Falls back
            no-converter        | NO_CONVERTER
            float32             | torch.float32
            """)
    void otherSpellingsMeanTheSame(String usual, String other) throws IOException {
        String text = Files.readString(FORMAT_1);

        assertThat(parse(text.replace(usual, other))).isEqualTo(parse(text));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            snapshotFormat: 1   | snapshotFormat: 3\\nnews: 1 | s.yaml:2: this snapshot has format 3
            buffers:            | bufers:                    | s.yaml:46: unknown key 'bufers'. Did you mean 'buffers'?
            warnings:           | <<<<<<< HEAD\\nwarnings:    | s.yaml:17: has a merge conflict marker
            verdict: blocked    | verdict: blokced           | s.yaml:6: 'blokced' is not a verdict
            [u0]                | [u1]                       | s.yaml:34: the size 'u1' is neither
            add.Tensor: 3       | add.Tensor: -3             | s.yaml:52: 'aten.add.Tensor' cannot be -3
            higher_order.cond   | aten::cummax               | s.yaml:55: 'aten.cummax.default' is listed twice
            """)
    void aMistakeIsNamedWithItsLine(String good, String bad, String message) throws IOException {
        String text = Files.readString(FORMAT_1).replace(good, bad.replace("\\n", "\n"));

        assertThatThrownBy(() -> parse(text)).hasMessageStartingWith(message).hasMessageNotContaining("\n");
    }

    @Test
    void aFileCutShortIsRefused() throws IOException {
        String text = Files.readString(FORMAT_1);

        assertThatThrownBy(() -> parse(text.substring(0, text.indexOf("operators:"))))
                .hasMessageContaining("'operators' is missing");
    }

    @Property(tries = 300, seed = "5")
    void anyNameStaysInsideTheFolderAndComesBack(
            @ForAll @StringLength(min = 1, max = 8) @Chars({'a', '.', '/', '\\', ':', '%', '2', 'F', '\n', '*'})
                    String name) {
        String file = SnapshotNames.fileOf(name);

        assertThat(Path.of("out").resolve(file).normalize().toString().replace('\\', '/'))
                .isEqualTo("out/" + file);
        assertThat(SnapshotNames.nameOf(file)).isEqualTo(name);
    }

    @Test
    void anArchiveDependsOnlyOnItsContent(@TempDir Path folder) throws IOException {
        Map<String, String> files = Map.of("a.opcompat.yaml", "one", "b/c.opcompat.yaml", "two");
        Path zip = Files.write(folder.resolve("s.zip"), SnapshotArchive.write(files));

        assertThat(SnapshotArchive.read(zip))
                .containsOnlyKeys(files.keySet())
                .allSatisfy((name, bytes) -> assertThat(bytes).asString().isEqualTo(files.get(name)));
        try (ZipFile opened = new ZipFile(zip.toFile())) {
            assertThat(opened.stream()).allMatch(entry -> entry.getTimeLocal().getYear() == 1980);
        }
    }

    private static Snapshot parse(String text) {
        return SnapshotParser.parse(text, "s.yaml", "s");
    }
}
