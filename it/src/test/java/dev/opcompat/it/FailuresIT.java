package dev.opcompat.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static java.nio.file.StandardWatchEventKinds.ENTRY_MODIFY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the packaged command does when the disk, a pipe or the heap lets it down. */
@EnabledOnOs(OS.LINUX)
class FailuresIT {
    /** Root writes anywhere, unless it gives up the capability. */
    private static final String AS_A_USER =
            "[ \"$(id -u)\" != 0 ] || WRAPPER='setpriv --bounding-set=-dac_override --inh-caps=-dac_override'\n";

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void copyInputs() throws Exception {
        shell = new Shell(folder);
        shell.run("cp \"$EXAMPLES/main/models/keyword_spotter.pt2\" \"$GENERATORS\"/*/*.yaml .");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report keyword_spotter.pt2 --backend onnx --output out --force",
                "snapshot keyword_spotter.pt2 --backend onnx --output out",
                "check keyword_spotter.pt2 --backend onnx --markdown out/check.md --sarif out/check.sarif",
                "oplist detector.yaml --output-dir out",
                "stubs --source-yaml backend.yaml --output-dir out",
            })
    void earlierOutputStaysWhole(String arguments) throws Exception {
        String command = "opcompat " + arguments;
        shell.run(command);
        Map<Path, String> later = output();
        for (Path file : later.keySet()) {
            Files.writeString(file, "earlier\n" + later.get(file), ISO_8859_1);
        }
        Map<Path, String> earlier = output();
        assertThat(earlier).isNotEmpty();

        // A limit on the size of files fails a write part of the way through, as a full disk does.
        assertCannotWrite(shell.run("WRAPPER='prlimit --fsize=100'; " + command), "File too large");
        assertThat(output()).isEqualTo(earlier);

        assertCannotWrite(
                shell.run(AS_A_USER + "chmod -R a-w out; " + command + "; code=$?; chmod -R u+w out; exit $code"),
                "permission denied");
        assertThat(output()).isEqualTo(earlier);

        killAtItsFirstWrite(command);
        Map<Path, String> killed = output();
        earlier.forEach((file, content) -> assertThat(killed.get(file)).isIn(content, later.get(file)));
    }

    @Test
    void resultsThatCannotBePrintedAreAFailure() throws Exception {
        String message = "opcompat: standard output could not be written.\n";

        assertThat(shell.run("opcompat inspect keyword_spotter.pt2 --backend onnx >/dev/full"))
                .isEqualTo(new Shell.Result(2, message));
        // Descriptor 4 is a pipe whose only reader has gone.
        assertThat(shell.run("mkfifo pipe; exec 3<>pipe 4>pipe 3<&-; opcompat check . --backend onnx >&4"))
                .isEqualTo(new Shell.Result(2, message));
    }

    @Test
    void aFileTooLargeForTheHeapHidesNoOther() throws Exception {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("huge.pt2")))) {
            zip.putNextEntry(new ZipEntry("m/models/model.json"));
            zip.write("{\"graph_module\": {\"graph\": {\"nodes\": [".getBytes(ISO_8859_1));
            zip.write("{\"target\": \"a.b\"},".repeat(2_000_000).getBytes(ISO_8859_1));
        }

        Shell.Result result = shell.run("OPTIONS=-Xmx32m; opcompat inspect . --backend onnx");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.output())
                .contains("aten.cummax.default", "opcompat: ./huge.pt2: Java ran out of memory on this file")
                .doesNotContain("\tat ");
    }

    private static void assertCannotWrite(Shell.Result result, String reason) {
        assertThat(result.exitCode()).as(result.output()).isEqualTo(2);
        assertThat(result.output()).endsWith(": cannot be written: " + reason + ".\n");
    }

    private void killAtItsFirstWrite(String command) throws Exception {
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.resolve("out").register(watcher, ENTRY_CREATE, ENTRY_MODIFY);
            Process process = shell.start("WRAPPER=exec; " + command);
            try {
                assertThat(watcher.poll(2, TimeUnit.MINUTES)).isNotNull();
            } finally {
                process.destroyForcibly().waitFor();
            }
        }
    }

    private Map<Path, String> output() throws IOException {
        Map<Path, String> contents = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder.resolve("out"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file, ISO_8859_1));
            }
        }
        return contents;
    }
}
