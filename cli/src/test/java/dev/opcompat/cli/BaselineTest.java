package dev.opcompat.cli;

import static dev.opcompat.cli.Workspace.V1;
import static dev.opcompat.cli.Workspace.V2;
import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which earlier model a check, a diff and a site compare each model with, and what their first lines say. */
class BaselineTest {
    /** It runs on ONNX, and has other inputs than the keyword spotter. */
    private static final Path OTHER = Path.of("../analyzer-core/src/test/resources/programs/torch-2.13/convnet.pt2");

    private Workspace user;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = new Workspace(folder.toRealPath());
    }

    @ParameterizedTest
    @CsvSource({"true, 0, Changed", "false, 1, Worse"})
    void allThreeAgreeOnAnOnlyModelOfAnotherName(boolean wasBlocked, int exit, String answer) throws IOException {
        user.copy(wasBlocked ? V2 : V1, "base/old.pt2");
        user.copy(V2, "models/brandnew.pt2");

        Run check = run("check ./models --baseline ./base");
        String diff = firstLine(run("diff ./base ./models"));
        run("report ./models --baseline ./base --output ./site");

        assertThat(check.exit()).isEqualTo(exit);
        assertThat(firstLine(check))
                .contains("Compared brandnew with the earlier old.", "blocked")
                .doesNotContain("no change");
        assertThat(check.out()).contains("model-renamed:brandnew");
        assertThat(diff).startsWith(answer).contains("Compared brandnew with the earlier old.");
        assertThat(user.read("site/comparison.md")).contains(answer, "Compared `brandnew` with the earlier `old`.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"m1_v2", "M1", "m1-1.4", "vision/m1"})
    void aRenamedModelIsStillHeldToItsInputs(String name) throws IOException {
        snapshotOf("m1", "m2");
        Files.delete(user.path("models/m1.pt2"));
        user.copy(OTHER, "models/" + name + ".pt2");

        Run check = run("check ./models --baseline ./base");

        assertThat(check.exit()).isOne();
        assertThat(firstLine(check)).contains(name + " breaks its callers", "with the earlier m1.");
    }

    @ParameterizedTest
    @CsvSource({
        "m1_v2, model-renamed:m1_v2, m1_v2 was renamed",
        "m3, model-removed:m1, m1 is missing",
        "m3, model-unpaired:m3, m3 has no baseline"
    })
    void aTeamCanMakeEachChangeOfNameFail(String name, String id, String words) throws IOException {
        snapshotOf("m1", "m2");
        Files.move(user.path("models/m1.pt2"), user.path("models/" + name + ".pt2"));
        String check = "check ./models --baseline ./base";
        String strict = check + " --severity " + id.replaceFirst(":.*", "=blocked");
        user.write("ok.yaml", "- {finding: '" + id + "', reason: Agreed.}");

        assertThat(run(check).exit()).isZero();
        assertThat(firstLine(run(check))).contains("m1").doesNotContain("no change");
        assertThat(firstLine(run(strict))).startsWith("Check failed: " + words + ", by " + id);
        assertThat(run(strict + " --accepted ./ok.yaml").exit()).isZero();
    }

    @Test
    void twoCandidatesAreNoPair() throws IOException {
        snapshotOf("m_1", "m_2");
        user.copy(V1, "later/m_3.pt2");

        assertThat(run("check ./later --baseline ./base").out())
                .contains("model-unpaired:m_3", "model-removed:m_1", "model-removed:m_2");
    }

    @Test
    void aFileThatTheUserChoseIsNoRenaming() throws IOException {
        user.copy(V1, "before.pt2");
        user.copy(V1, "after.pt2");

        assertThat(run("check ./after.pt2 --baseline ./before.pt2 --fail-on info")
                        .out())
                .isEqualTo("Check passed: no change in after on onnx@2.16. Compared after with the earlier before.\n");
    }

    @Test
    void aModelFindsAndRenewsTheSnapshotThatHasItsFolderInItsName() throws IOException {
        user.copy(OTHER, "e/model.pt2");
        user.copy(V2, "e/x/model.pt2");
        user.copy(OTHER, "e/y/model.pt2");
        run("snapshot ./e --output ./b");

        Run unchanged = run("check ./e/x --baseline ./b");
        assertThat(unchanged.exit()).isZero();
        assertThat(firstLine(unchanged)).contains("Compared model with the earlier x/model.");
        assertThat(unchanged.out()).doesNotContain("model-renamed");

        user.copy(OTHER, "e/x/model.pt2");
        assertThat(firstLine(run("check ./e/x --baseline ./b"))).contains("breaks its callers");
        assertThat(run("snapshot ./e/x --output ./b").out()).isEqualTo("Wrote b/x/model.opcompat.yaml\n");
        assertThat(run("check ./e --baseline ./b").out()).startsWith("Check passed: no change in 3 models");
    }

    @ParameterizedTest
    @CsvSource({"exports, k", "exports, k/exports", "exports/m.pt2, k/exports/m.pt2", "exports, k/../k/exports"})
    void aModelIsNeverItsOwnBaseline(String models, String baseline) throws IOException {
        user.copy(V2, "k/exports/m.pt2");

        Run check = run("check ./k/" + models + " --baseline ./" + baseline);

        assertThat(check.exit()).isOne();
        assertThat(check.out()).contains("m is blocked", "a model is never its own baseline");
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege there.")
    void aLinkToTheModelIsNoBaselineButTwoLinksIntoAStoreAre() throws IOException {
        user.copy(V2, "models/m.pt2");
        user.link("base/m.pt2", "models/m.pt2");
        user.link("linked/m.pt2", "models/m.pt2");

        assertThat(run("check ./models --baseline ./base").exit()).isOne();
        assertThat(run("check ./linked --baseline ./base").exit()).isZero();
    }

    @Test
    void aPassSaysThatTheModelIsStillBlocked() throws IOException {
        user.copy(V2, "m.pt2");
        run("snapshot ./m.pt2 --output ./base");

        Run check = run("check ./m.pt2 --baseline ./base");

        assertThat(check.exit()).isZero();
        assertThat(firstLine(check)).startsWith("Check passed").endsWith("m is still blocked on onnx@2.16.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            314   |                    | 0 | Check passed: m on onnx@2.16. The weights of m grew 128-fold, from 314 B to 39.3 KiB.
            32000 |                    | 0 | grew 25.8%, from 31.3 KiB to 39.3 KiB.
            32000 | --max-growth 26%   | 0 | Check passed
            32000 | --max-growth 25%   | 1 | from 32,000 to 40,248 bytes; the budget of 25% more allows 40,000.
            20124 | --max-growth 2x    | 0 | Check passed
            20123 | --max-growth 2x    | 1 | m is over budget, by budget:growth
            90000 | --max-growth 0%    | 0 | Check passed
            0     | --max-growth 1000x | 1 | m is over budget
            32000 | --max-growth 2     | 2 | is not a growth
            32000 | --max-growth 0.5x  | 2 | is not a growth
            """)
    void growthShowsInTheFirstLineAndHasABudget(long before, String budget, int exit, String words) throws IOException {
        user.copy(V1, "m.pt2");
        run("snapshot ./m.pt2 --output ./m.yaml");
        user.write(
                "m.yaml",
                user.read("m.yaml")
                        .replaceFirst(
                                "(?s)parameters:.*operators:",
                                "parameters: {int8: {bytes: " + before + "}}\noperators:"));

        Run check = run("check ./m.pt2 --baseline ./m.yaml " + (budget == null ? "" : budget));

        assertThat(check.exit()).isEqualTo(exit);
        assertThat(check.out() + check.err()).contains(words);
        assertThat(firstLine(run("diff ./m.yaml ./m.pt2")).contains(" grew")).isEqualTo(before < 40_000);
    }

    @Test
    void aBudgetForGrowthNeedsABaseline() {
        assertThat(run("check " + V1 + " --max-growth 10%").err()).contains("needs a baseline");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            backend: onxx            | ok.yaml:3: 'onxx' is neither one of the backends of this check nor a bundled one, so nothing is accepted on it. Did you mean 'onnx'?
            backend: [xla, onnx@2.1] | ok.yaml:3: 'onnx@2.1' is neither
            backend: onnx, tensorrt  | ok.yaml:3: 'onnx, tensorrt' is neither
            model: keyword_spoter    | Did you mean 'keyword_spotter'?
            """)
    void aMisspeltScopeInAnAcceptedFileIsNamed(String scope, String message) throws IOException {
        user.write("ok.yaml", "- finding: no-converter\n  reason: Known.\n  " + scope + "\n");

        Run check = run("check " + V2 + " --accepted ./ok.yaml");

        assertThat(check.exit()).isOne();
        assertThat(check.out()).contains(message);
    }

    @Test
    void anEntryForABundledBackendThatIsNotCheckedIsNoMistake() throws IOException {
        user.write("ok.yaml", "- {finding: no-converter, reason: Known., backend: [TensorRT, onnx@2.9+opset18]}");

        assertThat(run("check " + V1 + " --accepted ./ok.yaml").out()).hasLineCount(1);
    }

    private void snapshotOf(String... names) throws IOException {
        for (String name : names) {
            user.copy(V1, "models/" + name + ".pt2");
        }
        run("snapshot ./models --output ./base");
    }

    private Run run(String command) {
        return user.run(command.strip() + " --backend onnx@2.16");
    }

    private static String firstLine(Run run) {
        return run.out().lines().findFirst().orElse(run.err());
    }
}
