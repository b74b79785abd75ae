package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unpacks the distribution archive and uses what is in it. */
@DisabledOnOs(OS.WINDOWS)
class DistributionIT {
    private static final String VERSION = System.getProperty("opcompat.version");
    private static final String ARCHIVE = "../cli/target/opcompat-" + VERSION + "-bin";

    @TempDir
    static Path folder;

    private static Path home;

    @BeforeAll
    static void unpack() throws Exception {
        run("tar", "-xzf", ARCHIVE + ".tar.gz", "-C", folder.toString());
        home = folder.resolve("opcompat-" + VERSION);
    }

    @Test
    void theCommandTellsItsVersion() throws Exception {
        assertThat(run(home.resolve("bin/opcompat").toString(), "--version")).isEqualTo("opcompat " + VERSION + "\n");
    }

    @Test
    void bashCompletesCommandsOptionsAndValues() throws Exception {
        assertThat(complete("opcompat", "d")).containsExactlyInAnyOrder("diff", "dry-run");
        assertThat(complete("opcompat", "check", "--max-e")).containsExactly("--max-engines");
        assertThat(complete("opcompat", "check", "--format", "s")).containsExactly("sarif");
        assertThat(complete("opcompat", "inspect", "--backend", "on")).containsExactly("onnx", "onnxruntime");
    }

    @Test
    void theZipHoldsTheSameFiles() throws IOException {
        try (ZipFile zip = new ZipFile(ARCHIVE + ".zip");
                Stream<Path> unpacked = Files.walk(home)) {
            assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(entry -> folder.resolve(entry.getName())))
                    .containsExactlyInAnyOrderElementsOf(
                            unpacked.filter(Files::isRegularFile).toList());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cli/target/opcompat.jar", "maven-plugin/target/opcompat-maven-plugin-VERSION.jar"})
    void everyBundledLibraryHasItsNotice(String path) throws IOException {
        try (ZipFile jar = new ZipFile("../" + path.replace("VERSION", System.getProperty("opcompat.version")))) {
            byte[] notices =
                    jar.getInputStream(jar.getEntry("META-INF/THIRD-PARTY.txt")).readAllBytes();
            assertThat(jar.stream()
                            .map(ZipEntry::getName)
                            .filter(name -> name.endsWith(".class") && !name.startsWith("dev/opcompat/"))
                            .map(name -> name.replaceFirst("^((?:(?:com/google|com|org|net|io)/)?[^/]+).*", "$1")
                                    .replace('/', '.'))
                            .distinct())
                    .contains("org.thymeleaf")
                    .isSubsetOf(new String(notices, StandardCharsets.UTF_8).split("\\s+"));
        }
    }

    @Test
    void theArchiveHasTheLicences() {
        assertThat(home.resolve("licenses/THIRD-PARTY.txt")).content().contains("picocli");
        assertThat(home.resolve("licenses/jackson-core/META-INF/LICENSE"))
                .content()
                .contains("Apache License", "END OF TERMS");
        assertThat(home.resolve("licenses/slf4j-api/META-INF/LICENSE.txt"))
                .content()
                .contains("Permission is hereby granted");
    }

    private static List<String> complete(String... words) throws Exception {
        String script = """
                source "$0"
                COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"
                _complete_opcompat 2>/dev/null
                printf '%s\\n' "${COMPREPLY[@]}"
                """;
        Stream<String> bash = Stream.of(
                "bash", "-c", script, home.resolve("completion/opcompat.bash").toString());
        return run(Stream.concat(bash, Stream.of(words)).toArray(String[]::new))
                .lines()
                .toList();
    }

    private static String run(String... command) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("OPCOMPAT_CACHE", "off");
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}
