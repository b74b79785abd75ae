package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MainTest {
    private static final String BEFORE = "../examples/src/baseline/keyword_spotter.pt2";
    private static final String AFTER = "../examples/src/main/models/keyword_spotter.pt2";

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    @Test
    void inspectPrintsTextByDefault() {
        assertThat(run("inspect", AFTER)).isZero();
        assertThat(out.toString()).startsWith("keyword_spotter\n").contains("aten.cummax.default");
        assertThat(err.toString()).isEmpty();
    }

    @Test
    void goodFilesAreReportedBesideABadOne() throws IOException {
        assertThat(run("inspect", "@absent.pt2", AFTER, "--format", "JSON")).isEqualTo(2);
        assertThat(json().at("/programs/0/file").asText()).isEqualTo(AFTER);
        assertThat(err.toString())
                .startsWith("opcompat: @absent.pt2: cannot be read")
                .hasLineCount(1);
    }

    @Test
    void diffListsTheNewOperators() throws IOException {
        assertThat(run("diff", BEFORE, AFTER, "--format", "json")).isZero();
        assertThat(json().get("onlyInAfter"))
                .extracting(JsonNode::asText)
                .containsExactly("aten.cummax.default", "operator.getitem");
    }

    @Test
    void diffWithAnUnreadableSideClaimsNoChange() {
        assertThat(run("diff", BEFORE, "absent.pt2")).isEqualTo(2);
        assertThat(out.toString()).isEmpty();
    }

    @Test
    void reportWritesPagesAndKeepsThemWhenALaterRunReadsNothing() {
        assertThat(run("report", AFTER, "--baseline", BEFORE, "--output", folder.toString()))
                .isZero();
        assertThat(run("report", "absent.pt2", "--output", folder.toString())).isEqualTo(2);

        assertThat(folder.resolve("index.html")).content().contains("keyword_spotter");
        assertThat(folder.resolve("comparison.md")).content().contains("aten.cummax.default");
    }

    @Test
    void anOutputFolderThatIsAFileIsAMessage() throws IOException {
        Path file = Files.createFile(folder.resolve("pages"));

        assertThat(run("report", AFTER, "--output", file.toString())).isEqualTo(2);
        assertThat(err.toString()).contains("pages is not a folder").hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "inspect", "inspct a.pt2", "inspect a.pt2 --format xml", "report a.pt2"})
    void badUsageExitsWithTwo(String line) {
        assertThat(run(line.isEmpty() ? new String[0] : line.split(" "))).isEqualTo(2);
        assertThat(out.toString()).isEmpty();
        assertThat(err.toString()).isNotEmpty().doesNotContain("\tat ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "inspect ",
                "check " + AFTER + " --backend onnx --baseline ",
                "dry-run " + AFTER + " --output ",
                "oplist --output-dir target/unused @"
            })
    void anEmptyPathIsNotTheWorkingFolder(String line) {
        assertThat(run(line.split(" ", -1))).isEqualTo(2);
        assertThat(err.toString()).contains("the path is empty");
    }

    @Test
    void aSubcommandReadAloneHasTheHelpThatItHasAmongAll() {
        new CommandLine(Main.class).getSubcommands().forEach((name, amongAll) -> {
            out.getBuffer().setLength(0);
            assertThat(run(name, "--help")).isZero();
            assertThat(out.toString()).startsWith("Usage: opcompat " + name).isEqualTo(amongAll.getUsageMessage());
        });
    }

    private int run(String... args) {
        return Main.run(new PrintWriter(out), new PrintWriter(err), args);
    }

    private JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out.toString());
    }
}
