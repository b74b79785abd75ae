package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Changes that leave every verdict as it is and still harm an app: a lost delegate, and a renamed input or output. The
 * first release wrote the snapshots beside the programs; never edit them.
 */
class DeploymentChangesTest {
    private static final String FILES = "src/test/resources/changes/";
    private static final String DELEGATED = FILES + "delegated.pte";
    private static final String PORTABLE = FILES + "not_delegated.pte";
    private static final String X = FILES + "input_named_x.pt2";
    private static final String FEATURES = FILES + "input_named_features.pt2";
    private static final String XNNPACK = " --backend executorch-xnnpack@1.6";
    private static final String ONNX = " --backend onnx@2.16";

    private Workspace user;

    @BeforeEach
    void start(@TempDir Path folder) {
        user = new Workspace(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {DELEGATED, "./new.yaml", DELEGATED + ".opcompat.yaml"})
    void aPteThatHasLostItsDelegateFails(String baseline) {
        user.run("snapshot " + DELEGATED + " --output ./new.yaml" + XNNPACK);

        Run check = user.run("check " + PORTABLE + " --baseline " + baseline + XNNPACK);

        assertThat(check.exit()).isOne();
        assertThat(check.out())
                .startsWith("Check failed: not_delegated.pte falls back on executorch-xnnpack@1.6,"
                        + " by not-delegated:aten.addmm.out (2 more failing");
        assertThat(user.run("diff " + baseline + " " + PORTABLE + XNNPACK).out())
                .startsWith("Worse: 3 new fallbacks.");
        assertThat(user.run("diff " + PORTABLE + " " + baseline + XNNPACK).out())
                .startsWith("Better: 3 fixed fallbacks.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"./new.yaml", PORTABLE + ".opcompat.yaml"})
    void kernelsThatTheBaselineHadDoNotFail(String baseline) {
        user.run("snapshot " + PORTABLE + " --output ./new.yaml" + XNNPACK);

        assertThat(user.run("check " + PORTABLE + " --baseline " + baseline + XNNPACK)
                        .out())
                .startsWith(
                        "Check passed: no change in not_delegated.pte on executorch-xnnpack@1.6 (3 in the baseline)");
    }

    @Test
    void aDelegateOfTheUsersOwnRuntimeIsGatedToo() throws IOException {
        user.write("app.yaml", "extends: executorch\ndelegates: [XnnpackBackend]\n");

        assertThat(user.run("check " + PORTABLE + " --backend ./app.yaml --baseline " + DELEGATED)
                        .exit())
                .isOne();
        assertThat(user.run("check " + PORTABLE + " --backend ./app.yaml --fail-on info")
                        .exit())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            delegated     | --min-coverage 100% --max-engines 1 | 0 | Check passed
            delegated     | --max-engines 0                     | 1 | It has 1 engine;
            not_delegated | --min-coverage 1%                   | 1 | Coverage is 0% (0 of 5 calls)
            not_delegated | --fail-on uncertain                 | 0 | 3 below the threshold
            not_delegated | --fail-on fallback                  | 1 | falls back
            """)
    void budgetsHoldForAPte(String name, String options, int exit, String words) {
        Run check = user.run("check " + FILES + name + ".pte " + options + XNNPACK);

        assertThat(check.exit()).isEqualTo(exit);
        assertThat(check.out()).contains(words);
    }

    @ParameterizedTest
    @ValueSource(strings = {X, "./new.yaml", FILES + "input_named_x.opcompat.yaml"})
    void aRenamedInputBreaksCallersWhereInputsAreFedByName(String baseline) {
        user.run("snapshot " + X + " --output ./new.yaml" + ONNX);

        assertThat(user.run("diff " + baseline + " " + FEATURES + ONNX).out())
                .startsWith("Worse: 1 breaking input or output change.")
                .contains("was called 'x' and is called 'features'");
        assertThat(user.run("check " + FEATURES + " --baseline " + baseline + ONNX)
                        .out())
                .startsWith("Check failed: input_named_features breaks its callers, by input-renamed:features");
    }

    @Test
    void namesDoNotMatterWhereInputsGoByPosition() throws IOException {
        assertThat(user.run("diff " + X + " " + FEATURES + " --backend tensorrt")
                        .out())
                .startsWith("No change");

        user.run("snapshot " + X + " --output ./new.yaml --backend tensorrt");
        assertThat(user.read("new.yaml")).contains("snapshotFormat: 1").doesNotContain("name:");
    }

    @Test
    void aRenamedOutputFailsUnlessTheTeamSaysThatNamesDoNotMatter() throws IOException {
        user.write("npu.yaml", "extends: onnx\n");
        user.run("snapshot " + X + " --output ./new.yaml --backend ./npu.yaml");
        user.write("new.yaml", user.read("new.yaml").replaceFirst("(path: output\n +name: )\\w+", "$1former"));
        String check = "check " + X + " --baseline ./new.yaml --backend ./npu.yaml";

        assertThat(user.run(check).out()).contains("Check failed", "output-renamed:output", "was called 'former'");
        assertThat(user.run(check + " --severity output-renamed=info").exit()).isZero();
    }

    @Test
    void aSnapshotOfFormat1SaysWhatItCannotTell() {
        String baseline = FILES + "input_named_x.opcompat.yaml";
        String note = "The names of outputs are not recorded in " + baseline;

        Run check = user.run("check " + X + " --baseline " + baseline + ONNX);

        assertThat(check.exit()).isZero();
        assertThat(check.out()).containsOnlyOnce(note);
        assertThat(user.run("diff " + baseline + " " + X + ONNX).out()).contains(note);
    }
}
