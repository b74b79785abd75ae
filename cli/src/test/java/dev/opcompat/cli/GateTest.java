package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Snapshot, diff and check on two real versions of a model, of which the second calls cummax. */
class GateTest {
    private static final String V1 = "../examples/src/baseline/keyword_spotter.pt2";
    private static final String V2 = "../examples/src/main/models/keyword_spotter.pt2";
    private static final String CUMMAX = "no-converter:aten.cummax.default";
    private static final String PROFILE = """
            name: npu
            extends: tensorrt@2.13
            unsupported: %s
            supported: [log1p%s]
            """;

    @TempDir
    Path folder;

    private String out = "";
    private String err = "";

    @BeforeEach
    void writeProfile() throws IOException {
        write("npu.yaml", PROFILE.formatted("blocks", ""));
    }

    @Test
    void aPassDoesNotCountAModelThatNoBackendJudged() {
        assertThat(run("check ../examples/src/main/assets --backend onnxruntime@1.22"))
                .isZero();
        assertThat(out)
                .startsWith("Check passed: keyword_spotter.onnx on ")
                .contains("keyword_spotter.pte: It has no verdict");
    }

    @Test
    void aFailureSaysWhatWhereAndHowToAcceptIt() throws IOException {
        assertThat(run("check V1")).isZero();
        assertThat(run("check V2")).isOne();
        assertThat(out)
                .startsWith("Check failed: keyword_spotter is blocked on npu, by " + CUMMAX + ".\n")
                .contains("the check's accepted option")
                .doesNotContain("Maven")
                .containsPattern("examples.py:\\d+ in normalize: level = torch.cummax");

        String suggested = out.substring(out.indexOf("accepted:\n"));
        write("ok.yaml", suggested);
        assertThat(run("check V2 --accepted ./ok.yaml")).isEqualTo(2);
        assertThat(err).contains("ok.yaml:5: 'reason' must say why");

        write("ok.yaml", suggested.replace("TODO", "Runs on the host."));
        assertThat(run("check V2 --accepted ./ok.yaml")).isZero();
        assertThat(out).isEqualTo("Check passed: keyword_spotter on npu (1 accepted).\n");
        assertThat(run("check V1 --accepted ./ok.yaml")).isZero();
        assertThat(out).contains("ok.yaml:2: stale entry");
    }

    @ParameterizedTest
    @CsvSource({
        "backend: NPU, 0",
        "model: keyword_spotter.pt2, 0",
        "backend: np, 1",
        "model: other, 1",
        "model:, 2",
        "modle: a, 2"
    })
    void anEntryHoldsOnlyWithinItsScope(String scope, int exit) throws IOException {
        write("ok.yaml", "- finding: no-converter:aten::cummax\n  reason: known\n  " + scope + "\n");

        assertThat(run("check V2 --accepted ./ok.yaml")).isEqualTo(exit);
    }

    @Test
    void anEntryFindsItsModelHoweverAnAccentIsEncoded() throws IOException {
        write("ok.yaml", "- finding: " + CUMMAX + "\n  reason: known\n  model: caf\u00e9\n");
        Files.createDirectory(folder.resolve("models"));
        Files.copy(Path.of(V2), Path.of(URI.create(folder.toUri() + "models/cafe%CC%81.pt2")));

        assertThat(run("check ./models --accepted ./ok.yaml")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"./base", "./one.snap", "./all.zip"})
    void withABaselineOnlyWhatIsNewFails(String baseline) {
        assertThat(run("snapshot V1 --output " + baseline)).isZero();
        assertThat(run("check V2 --baseline " + baseline + " --format markdown"))
                .isOne();
        assertThat(out).contains("| `npu` | runs | **blocked** |");

        assertThat(run("snapshot V2 --output " + baseline)).isZero();
        assertThat(run("check V2 --baseline " + baseline + " --format markdown"))
                .isZero();
        assertThat(out).startsWith("**Check passed**: no change in").hasLineCount(1);
    }

    @Test
    void aSnapshotAndItsProgramGiveTheSameDiff() {
        run("snapshot V1 --output ./base");
        run("diff V1 V2 --format markdown");
        String ofPrograms = out;

        assertThat(run("diff ./base V2 --format markdown")).isZero();
        assertThat(out).isEqualTo(ofPrograms).startsWith("**Worse**: `keyword_spotter` is now blocked on `npu`");
        run("diff V2 ./base");
        assertThat(out).startsWith("Better: keyword_spotter now runs on npu (1 fixed blocker).");
    }

    @Test
    void aFallbackFailsOnlyIfItIsNew() throws IOException {
        write("npu.yaml", PROFILE.formatted("falls-back", ""));

        assertThat(run("check V2")).isZero();
        assertThat(run("check V2 --fail-on Fallback")).isOne();
        assertThat(run("check V2 --baseline V1")).isOne();
        Files.copy(Path.of(V2), folder.resolve("earlier.pt2"));
        assertThat(run("check V2 --baseline ./earlier.pt2")).isZero();
    }

    @Test
    void aStricterProfileIsNotBlamedOnTheChange() throws IOException {
        write("npu.yaml", PROFILE.formatted("blocks", ", cummax"));
        run("snapshot V2 --output ./base");
        writeProfile();

        assertThat(run("check V2 --baseline ./base")).isZero();
        assertThat(out).contains("New with the profile", CUMMAX);
    }

    @Test
    void aBackendThatTheSnapshotLacksIsNotWavedThrough() throws IOException {
        run("snapshot V2 --output ./s.yaml");
        write("s.yaml", Files.readString(folder.resolve("s.yaml")).replace("  npu:", "  other:"));

        assertThat(run("check V2 --baseline ./s.yaml")).isOne();
        assertThat(out).contains("has no verdict for npu");
    }

    @Test
    void aBreakingInputFails() throws IOException {
        run("snapshot V1 --output ./s.yaml");
        write("s.yaml", Files.readString(folder.resolve("s.yaml")).replaceFirst("dtype: float32", "dtype: float16"));

        assertThat(run("check V1 --baseline ./s.yaml")).isOne();
        assertThat(out).contains("breaks its callers, by input-changed:energy", "dtype was float16, is float32");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            V2 --severity no-converter=warning                                        | 0 | Below the threshold
            V2 --severity no-converter:cummax=blocked --severity no-converter=warning | 1 | is blocked
            V2 --severity no-converter:cumax=info                                     | 2 | PyTorch has no operator
            V2 --severity no-convertor=info                                           | 2 | Did you mean 'no-converter'
            V2 --fail-on error                                                        | 2 | is not a severity
            V1 --max-parameters 9996                                                  | 0 | passed
            V1 --max-parameters 9995 --baseline V1                                    | 1 | It has 9,996 parameters
            V1 --max-bytes 40kB                                                       | 1 | budget:bytes
            V1 --forbid aten::log1p                                                   | 1 | return torch.log1p(
            V1 --forbid aten.log1                                                     | 2 | Did you mean
            V1 --baseline ./absent                                                    | 2 | no such file
            V1 --baseline ./                                                          | 2 | holds no program and no
            V2 ./absent.pt2                                                           | 2 | Check failed
            ./                                                                        | 2 | holds no
            """)
    void policiesAndMistakes(String arguments, int exit, String message) {
        assertThat(run("check " + arguments)).isEqualTo(exit);
        assertThat(out + err).contains(message);
    }

    @ParameterizedTest
    @CsvSource({"--max-engines 9, 0", "--max-engines 0, 1", "--min-coverage 50%, 0", "--min-coverage 100%, 1"})
    void budgetsForEngines(String budget, int exit) throws IOException {
        write("npu.yaml", "extends: tensorrt\nforbidden: [aten.log1p]\n");

        assertThat(run("check V1 --severity forbidden=info " + budget)).isEqualTo(exit);
    }

    @Test
    void aBudgetThatCouldNeverFailIsAMistake() throws IOException {
        write("npu.yaml", "extends: onnx\n");

        assertThat(run("check V1 --max-engines 1")).isEqualTo(2);
        assertThat(err).contains("needs a backend that builds engines");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aSnapshotSavedOnWindowsReadsTheSame(String charset) throws IOException {
        run("snapshot V2 --output ./s.txt");
        Path file = folder.resolve("s.txt");
        String text = "\uFEFF# ours\n" + Files.readString(file).replace("  npu:", "  NPU:");
        Files.writeString(file, text.replace("\n", "\r\n"), Charset.forName(charset));

        assertThat(run("diff ./s.txt V2")).isZero();
        assertThat(out).isEqualTo("No change in keyword_spotter. Compared keyword_spotter with the earlier s.\n");
    }

    @Test
    void aConflictedSnapshotStopsTheCheckAndCanBeWrittenAgain() throws IOException {
        run("snapshot V1 --output ./s.yaml");
        write("s.yaml", Files.readString(folder.resolve("s.yaml")).replace("backends:", "<<<<<<< HEAD\nbackends:"));

        assertThat(run("check V1 --baseline ./s.yaml")).isEqualTo(2);
        assertThat(err).contains("s.yaml:3: has a merge conflict marker").hasLineCount(1);
        assertThat(run("snapshot V1 --output ./s.yaml")).isZero();
        assertThat(run("check V1 --baseline ./s.yaml")).isZero();
    }

    @Test
    void aFailedRunDamagesNothing() throws IOException {
        run("snapshot V1 --output ./s.yaml");
        String snapshot = Files.readString(folder.resolve("s.yaml"));
        write("broken.pt2", "no zip");
        Path model = Files.copy(Path.of(V2), folder.resolve("model.pt2"));

        assertThat(run("snapshot ./broken.pt2 V2 --output ./s.yaml")).isEqualTo(2);
        assertThat(run("snapshot V1 V2 --output ./s.yaml")).isEqualTo(2);
        assertThat(run("snapshot V1 --output ./model.pt2")).isEqualTo(2);
        assertThat(run("check --markdown ./model.pt2 V1")).isEqualTo(2);
        assertThat(run("check --sarif ./model.pt2 V1")).isEqualTo(2);
        assertThat(err).contains("model.pt2 is named like a program");

        assertThat(folder.resolve("s.yaml")).hasContent(snapshot);
        assertThat(model).hasSameBinaryContentAs(Path.of(V2));
    }

    @Test
    void snapshotsMayLieBesideTheirModels() throws IOException {
        run("snapshot V1 --output ./");
        Files.copy(Path.of(V2), folder.resolve("keyword_spotter.pt2"));

        assertThat(run("check ./ --baseline ./")).isOne();
        assertThat(run("report ./keyword_spotter.pt2 --baseline ./keyword_spotter.opcompat.yaml --output ./pages"))
                .isZero();
        assertThat(folder.resolve("pages/comparison.md")).content().contains("aten.cummax.default");
        assertThat(run("report ./ --baseline ./ --output ./more")).isZero();
        assertThat(folder.resolve("more/comparison.md")).content().contains("aten.cummax.default");
    }

    /** Runs against the profile; {@code ./} is the temporary folder. */
    private int run(String line) {
        List<String> args = new ArrayList<>();
        for (String word : (line + " --backend ./npu.yaml").split(" +", -1)) {
            args.add(
                    word.startsWith("./")
                            ? folder.resolve(word.substring(2)).toString()
                            : word.replace("V1", V1).replace("V2", V2));
        }
        StringWriter results = new StringWriter();
        StringWriter messages = new StringWriter();
        int exit = Main.run(new PrintWriter(results), new PrintWriter(messages), args.toArray(String[]::new));
        out = results.toString();
        err = messages.toString();
        return exit;
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }
}
