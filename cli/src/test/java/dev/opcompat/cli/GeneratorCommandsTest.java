package dev.opcompat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GeneratorCommandsTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @TempDir
    Path folder;

    private int run(Object... args) {
        String[] words = Stream.of(args).map(Object::toString).toArray(String[]::new);
        return Main.run(new PrintWriter(out), new PrintWriter(err), words);
    }

    private Path output() {
        return folder.resolve("out");
    }

    private Path backend(String operators) throws IOException {
        String yaml = "backend: XLA\ncpp_namespace: xla\nsupported: [" + operators + "]";
        return Files.writeString(folder.resolve("xla.yaml"), yaml);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-", "_"})
    void oplistTakesUpstreamsFlagsInBothSpellings(String separator) throws IOException {
        Path model = Files.writeString(folder.resolve("model.yaml"), "operators: {aten::add: {}}");
        Path list = Files.writeString(folder.resolve("models.txt"), model.toString());

        int exitCode = run(
                "oplist",
                "--" + "model-file-list-path".replace("-", separator) + "=@" + list,
                "--" + "allow-include-all-overloads".replace("-", separator),
                "--" + "output-dir".replace("-", separator),
                output());

        assertThat(exitCode).isZero();
        assertThat(out.toString()).startsWith("1 operator from 1 model: 1 root, 1 for training. Wrote 3 files");
        assertThat(output().resolve("selected_mobile_ops.h")).content().contains("WHITELIST aten::add;");
    }

    @Test
    void oplistWritesExecuTorchsFiles() {
        run("oplist", "../examples/src/main/assets/keyword_spotter.pte", "--output-dir", output());
        run("oplist", "../examples/src/main/assets/keyword_spotter.pte", "--output-dir", output());

        assertThat(out.toString()).contains("Wrote 3 files to ", "The 3 files in " + output() + " are up to date.");
    }

    @Test
    void oplistPrintsItsSummaryAndWarnsOfAProgram() {
        assertThat(run("oplist", "../examples/src/main/models/resnet18.pt2", "--output-dir", output(), "--summary"))
                .isZero();
        assertThat(out.toString()).containsPattern("aten::conv2d +root +\\S+resnet18.pt2");
        assertThat(err.toString()).contains("warning: ", "root operators only");
    }

    @ParameterizedTest
    @CsvSource({"--dry_run=True, false", "--dry-run, false", "--dry_run=False, true"})
    void stubsWritesUnlessTheRunIsDry(String flag, boolean writes) throws IOException {
        assertThat(run("stubs", flag, "--source_yaml", backend("abs"), "-o", output()))
                .isZero();
        assertThat(Files.exists(output().resolve("RegisterXLA.cpp"))).isEqualTo(writes);
    }

    @Test
    void stubsPrintsOnlyYamlForPrograms() throws IOException {
        assertThat(run("stubs", "-s", backend("abs"), "--program", "../examples/src/main/models/resnet18.pt2"))
                .isZero();
        assertThat(out.toString()).startsWith("# Kernels").contains("\n  - convolution_overrideable  # 20 calls");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void noLineOfAnErrorStartsWithAFilesName() {
        assertThat(run("oplist", folder.resolve("a\n::error::b.pte"), "::error::c.yaml", "--output-dir", output()))
                .isEqualTo(2);

        assertThat(err.toString().lines()).hasSizeGreaterThan(1).allMatch(line -> line.startsWith("opcompat: "));
    }

    @Test
    void badInputLeavesNoOutput() throws IOException {
        assertThat(run("stubs", "-s", backend("abs, abz"), "-o", output())).isEqualTo(2);
        assertThat(run("oplist", backend("abs"), "--output-dir", output())).isEqualTo(2);
        assertThat(run("stubs", "-s", backend("abs"))).isEqualTo(2);

        assertThat(err.toString()).contains("xla.yaml:3: 'abz'", "unknown key 'backend'", "--output-dir");
        assertThat(output()).doesNotExist();
    }
}
