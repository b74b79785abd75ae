package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.opcompat.cli.Workspace.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixCommandTest {
    private static final String FIX = "fix ./m.pt2 --backend onnxruntime --output ./fixes.py";

    private Workspace user;

    @BeforeEach
    void copyABlockedModel(@TempDir Path folder) throws IOException {
        user = new Workspace(folder.toRealPath());
        user.copy(Workspace.V2, "m.pt2");
    }

    @Test
    void saysTheVerdictsAndThePriceAndWritesTheRecipe() throws IOException {
        Run run = user.run(FIX);

        assertThat(run.exit()).isZero();
        assertThat(run.out())
                .contains(
                        ": blocked -> runs",
                        "cummax: 1 call of aten.cummax.default",
                        "Exact. It makes log2(n)",
                        "Wrote fixes.py");
        assertThat(user.read("fixes.py"))
                .contains("def apply(program", "def cummax(", "def scanned(")
                .contains(
                        "Rule(\"aten.cummax.default\", \"float32 -> float32, dynamic\", cummax, when=lambda dim, self")
                .doesNotContain("def cummin(", "import opcompat", "from recipes");
    }

    @Test
    void jsonHasTheVerdictsOfEachProgram() throws IOException {
        user.copy(Workspace.V1, "older.pt2");

        JsonNode programs = new ObjectMapper()
                .readTree(user.run(FIX + " ./older.pt2 --format json").out())
                .get("programs");

        assertThat(programs.findValuesAsText("file")).containsExactly("m.pt2", "older.pt2");
        assertThat(programs.findValuesAsText("verdictBefore")).containsExactly("blocked", "runs");
        assertThat(programs.findValuesAsText("verdictAfter")).containsExactly("runs", "runs");
        assertThat(programs.at("/0/backends/0/fixes/0/recipe").asText()).isEqualTo("cummax");
        assertThat(programs.at("/1/backends/0/fixes")).isEmpty();
    }

    @Test
    void theModuleHoldsNoNameFromTheModel() throws IOException {
        user.run(FIX);
        String plain = user.read("fixes.py");
        user.copy(Workspace.V2, "import_os.pt2");

        user.run("fix ./import_os.pt2 --backend onnxruntime --output ./other.py");

        assertThat(user.read("other.py")).isEqualTo(plain).doesNotContain("energy", "normalize", "examples.py");
    }

    @Test
    void replacesItsOwnModuleUntilThatIsEdited() throws IOException {
        user.run(FIX);
        user.write("fixes.py", user.read("fixes.py").replace("\n", "\r\n"));
        user.copy(Workspace.V1, "m.pt2");
        assertThat(user.run(FIX).out()).contains("Nothing stops it.", "It has no fixes");
        String edited = user.read("fixes.py") + "# mine\n";
        user.write("fixes.py", edited);

        Run run = user.run(FIX);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("fixes.py: has been edited since opcompat fix wrote it");
        assertThat(user.read("fixes.py")).isEqualTo(edited);
    }

    @Test
    void writesNothingIfAFileCannotBeFixed() throws IOException {
        user.copy(Path.of("../examples/src/main/assets/keyword_spotter.pte"), "m.pte");

        Run run = user.run(FIX + " ./m.pte ./absent.pt2");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).contains("blocked -> runs").doesNotContain("Wrote");
        assertThat(run.err())
                .contains("m.pte: is lowered already", "absent.pt2: cannot be read", "Nothing was written.");
        assertThat(user.path("fixes.py")).doesNotExist();
    }

    @Test
    void promisesNothingIfAProfileForbidsWhatTheRecipeNeeds() throws IOException {
        user.write("ours.yaml", "name: ours\nextends: executorch\n");
        user.write("strict.yaml", "name: strict\nextends: executorch\nforbidden: [aten.gather]\n");

        assertThat(user.run("fix ./m.pt2 --backend ./ours.yaml --output ./a.py").out())
                .contains("blocked -> runs");
        assertThat(user.run("fix ./m.pt2 --backend ./strict.yaml --output ./b.py")
                        .out())
                .contains("No recipe that is proven on this backend helps it.", "What remains", "aten.cummax.default");
    }

    @Test
    void findingsShowTheSameRecipe() {
        assertThat(user.run("inspect ./m.pt2 --backend executorch --format markdown")
                        .out())
                .contains("Its recipe cummax", "```python\n", "\ndef cummax(self: Tensor, dim: int)");
    }

    @Test
    void inspectSaysOneCauseOnceUnlessAskedForAll() {
        String brief = user.run("inspect ./m.pt2").out();
        String all = user.run("inspect ./m.pt2 --all").out();

        // LiteRT's warning on the dynamic input points to the same line.
        assertThat(brief.substring(0, brief.indexOf("warning the model's inputs or weights")))
                .containsOnlyOnce("blocked aten.cummax.default")
                .containsOnlyOnce("torch.cummax(energy");
        assertThat(brief.lines()).hasSizeLessThan(50);
        assertThat(all.split("torch.cummax\\(energy", -1)).hasSizeGreaterThan(5);
    }
}
