package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the shaded jar in a JVM of its own, as users do. */
class PackagedCommandIT {
    private static final Path JAR = Path.of("../cli/target/opcompat.jar");
    private static final String MODELS = "../examples/src/main/models";

    private record Run(int exitCode, String output) {}

    @Test
    void holdsTheLibrariesThatWriteJson() throws Exception {
        Run run = run("-Xmx128m", "inspect", MODELS, "--format", "json");

        assertThat(run.exitCode()).isZero();
        assertThat(run.output()).startsWith("{\n  \"formatVersion\": 1,").contains("\"name\": \"resnet18\"");
    }

    @Test
    void exitsWithTwoOnBadInput() throws Exception {
        Run run = run("-Xmx64m", "inspect", "absent.pt2");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.output()).startsWith("opcompat: absent.pt2: ").hasLineCount(1);
    }

    private static Run run(String jvmOption, String... arguments) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command =
                new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", jvmOption, "-jar", JAR.toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Run(process.waitFor(), output);
    }
}
