package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.cli.Workspace.Run;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands whose outputs collide with something that the user would miss. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege there.")
class LostFilesTest {
    private static final String REPORT = "report ./m.pt2 --backend onnx --output ./docs";
    private static final String CHECK = "check ./m.pt2 --backend onnx ";

    private Workspace user;

    @BeforeEach
    void addAModel(@TempDir Path folder) throws IOException {
        user = new Workspace(folder.toRealPath());
        user.copy(Workspace.V1, "m.pt2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"index.md", "index.html", "backends.md", "report.json", "icon.svg", "programs/m.md"})
    void aReportReplacesTheUsersFileOnlyByForce(String name) throws IOException {
        user.write("docs/" + name, "# Made with opcompat\n");

        assertThat(refusal(REPORT)).contains("docs/" + name + ": was not written by opcompat", "--force");
        assertThat(user.run(REPORT + " --force").exit()).isZero();
        assertThat(user.read("docs/" + name)).doesNotStartWith("# Made with");
    }

    @Test
    void aPageThatWasEditedIsTheUsers() throws IOException {
        user.run(REPORT);
        user.write("docs/index.html", user.read("docs/index.html").replace("\n", "\r\n"));
        user.write("docs/index.md", "Our introduction\n" + user.read("docs/index.md"));

        assertThat(refusal(REPORT))
                .contains("index.md: has been changed since opcompat wrote it")
                .doesNotContain("index.html");
    }

    @Test
    void aSiteIsOursWithoutItsList() throws IOException {
        user.run(REPORT + " --title Before --baseline " + Workspace.V2);
        Files.delete(user.path("docs/.opcompat-files"));
        user.copy(Workspace.V2, "m.pt2");

        assertThat(user.run(REPORT + " --baseline " + Workspace.V1).err()).isEmpty();
        assertThat(user.read("docs/index.md")).contains("blocked").doesNotContain("Before");
    }

    /** The first release wrote this site. Never edit it. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSiteOfTheFirstReleaseIsOurs(boolean withItsList) throws IOException {
        try (InputStream bytes = Files.newInputStream(Path.of("src/test/resources/site-of-first-release.zip"));
                ZipInputStream zip = new ZipInputStream(bytes)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Path file = user.path("docs").resolve(entry.getName());
                Files.createDirectories(file.getParent());
                Files.copy(zip, file);
            }
        }
        if (!withItsList) {
            Files.delete(user.path("docs/.opcompat-files"));
        }
        user.write("npu.yaml", "supported: [relu]\n");

        Run run = user.run("report ./m.pt2 --backend ./npu.yaml --output ./docs --baseline " + Workspace.V2);

        assertThat(run.err()).isEmpty();
        assertThat(user.read("docs/programs/m.md")).contains("npu");
    }

    @Test
    void notEvenForceReplacesAModelsNotes() throws IOException {
        user.copy(Workspace.V1, "proj/programs/m.pt2");
        String command = "report ./proj/programs --backend onnx --output ./proj --force";
        assertThat(refusal(command)).contains("proj/programs/m.md: is where this run looks for an input");

        user.write("proj/programs/m.md", "Trained on Tuesdays.");
        assertThat(refusal(command)).contains("proj/programs/m.md: is an input");
    }

    @Test
    void aStalePageThatHasBecomeAnInputStays() throws IOException {
        user.run(REPORT + " --baseline " + Workspace.V2);
        user.link("m.md", "docs/comparison.md");

        assertThat(user.run(REPORT).exit()).isZero();
        assertThat(user.path("docs/comparison.md")).exists();
        assertThat(user.path("docs/comparison.html")).doesNotExist();
    }

    @Test
    void theThemeIsAnInput() throws IOException {
        user.write("docs/custom.css", "body {}");

        assertThat(refusal(REPORT + " --templates ./docs --force")).contains("docs/custom.css: is an input");
    }

    @ParameterizedTest
    @CsvSource({"index.html, elsewhere/m.html", "programs, elsewhere", "index.md, elsewhere/absent.md"})
    void noLinkLeadsOutOfTheOutputFolder(String link, String target) throws IOException {
        user.write("elsewhere/m.html", "theirs");
        user.link("docs/" + link, target);

        assertThat(refusal(REPORT + " --force")).contains("docs/" + link, "leads through a link to elsewhere/");
    }

    @Test
    void theOutputFolderItselfMayBeALink() throws IOException {
        user.write("www/other.txt", "theirs");
        user.link("docs", "www");

        assertThat(user.run(REPORT).exit()).isZero();
        assertThat(user.run(CHECK + "--markdown ./docs/c.md").exit()).isZero();
        assertThat(user.path("www").toFile().list()).contains("index.html", "c.md", "other.txt");
    }

    @Test
    void stubsSpareTheKernelsThatTheyCheck() throws IOException {
        user.write("b.yaml", "backend: PrivateUse1\ncpp_namespace: acme\nsupported: [abs]\n");
        user.write(
                "st/RegisterPrivateUse1.cpp",
                "at::Tensor PrivateUse1NativeFunctions::abs(const at::Tensor & self) { return self; }\n");

        assertThat(refusal("stubs -s ./b.yaml -o ./st --impl-path ./st/RegisterPrivateUse1.cpp"))
                .contains("st/RegisterPrivateUse1.cpp: is an input");
    }

    @Test
    void anOperatorListSparesTheListsThatItMerges() throws IOException {
        user.run("oplist ./m.pt2 --output-dir ./out");
        user.write("models.txt", user.path("out/selected_operators.yaml").toString());

        assertThat(refusal("oplist @./models.txt " + Workspace.V2 + " --output-dir ./out"))
                .contains("out/selected_operators.yaml: is an input");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --accepted ./a.yaml --markdown ./a.yaml           | a.yaml: is an input
            --accepted ./a.yaml --markdown ./none/../a.yaml   | a.yaml: is an input
            --accepted ./alias.yaml --markdown ./a.yaml       | a.yaml: is an input
            --baseline ./b --sarif ./b/m.opcompat.yaml        | b/m.opcompat.yaml: is an input
            --backend ./npu.yaml --sarif ./npu.yaml           | npu.yaml: is an input
            --backend ./npu.yaml --sarif ./base.yaml          | base.yaml: is an input
            --markdown ./x --sarif ./x                        | x: is named for two outputs
            --markdown ./a.yaml --sarif ./alias.yaml          | alias.yaml: is the same file as the output a.yaml
            --markdown ./x --sarif ./x/y                      | x: cannot be both an output and a folder
            --markdown ./b/out.md                             | b/out.md: leads through a link to a.yaml
            """)
    void aCheckSparesItsInputsAndItsOtherOutput(String options, String message) throws IOException {
        user.write("a.yaml", "accepted: []\n");
        user.write("base.yaml", "extends: onnx\n");
        user.write("npu.yaml", "extends: base.yaml\n");
        user.link("alias.yaml", "a.yaml");
        user.run("snapshot ./m.pt2 --backend onnx --output ./b");
        user.link("b/out.md", "a.yaml");

        assertThat(refusal(CHECK + options)).contains(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "check ./missing.pt2 --backend onnx",
                "check ./m.pt2 --backend onxx",
                "check ./m.pt2 --backend onnx --fail-on never",
                "check ./m.pt2 --backend onnx --baseline ./missing"
            })
    void aCheckThatCannotFinishLeavesNoEarlierVerdict(String command) throws IOException {
        String outputs = " --markdown ./c.md --sarif ./c.sarif";
        user.run(CHECK + outputs);
        assertThat(user.read("c.md")).contains("Check passed");

        assertThat(user.run(command + outputs).exit()).isEqualTo(2);
        assertThat(user.path("c.md")).doesNotExist();
        assertThat(user.path("c.sarif")).doesNotExist();
    }

    @Test
    void aCheckThatCannotFinishRemovesNothingElse() throws IOException {
        user.write("README.md", "# Ours\nThe bot looks for <!-- opcompat:check -->.\n");

        assertThat(refusal("check ./missing.pt2 --backend onnx --markdown ./README.md"))
                .contains("missing.pt2");
    }

    /** The message of a command that exits with 2 and touches nothing. */
    private String refusal(String command) throws IOException {
        Map<Path, String> before = user.contents();
        Run run = user.run(command);
        assertThat(run.exit()).as(run.out()).isEqualTo(2);
        assertThat(user.contents()).isEqualTo(before);
        return run.err();
    }
}
