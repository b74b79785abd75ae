package dev.opcompat.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shell launcher from an installation with spaces in its path, through links. */
@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
    private static final String MODEL = "../examples/src/main/models/keyword_spotter.pt2";

    @TempDir
    Path folder;

    private Path jar;
    private Path link;
    private Path cache;

    private record Run(int exitCode, String out, String err) {}

    @BeforeEach
    void install() throws IOException {
        Path home = folder.resolve("my tools/opcompat 1");
        Path script = Files.createDirectories(home.resolve("bin")).resolve("opcompat");
        Files.copy(Path.of("../cli/src/main/dist/bin/opcompat"), script, StandardCopyOption.COPY_ATTRIBUTES);
        jar = Files.createDirectories(home.resolve("lib")).resolve("opcompat.jar");
        Files.copy(Path.of("../cli/target/opcompat.jar"), jar);
        Path relative = Files.createSymbolicLink(folder.resolve("relative link"), folder.relativize(script));
        link = Files.createSymbolicLink(
                Files.createDirectory(folder.resolve("bin")).resolve("opcompat"), relative);
        cache = folder.resolve("cache");
    }

    @Test
    void makesOneArchiveAndLoadsClassesFromIt() throws Exception {
        Run plain = run(Map.of("OPCOMPAT_CACHE", "off"), "inspect", MODEL);
        assertThat(plain.out()).startsWith("keyword_spotter");
        assertThat(cache).doesNotExist();

        assertThat(run(Map.of(), "inspect", MODEL)).isEqualTo(new Run(0, plain.out(), ""));
        assertThat(cached()).hasSize(1);
        Run logged = run(Map.of("OPCOMPAT_OPTS", "-Xlog:class+load:stderr"), "inspect", MODEL);
        assertThat(logged.err()).contains(".Pt2Reader source: shared objects file");
        if (Runtime.version().feature() == 17) { // JDK 25 archives no class that was compiled for Java 5.
            assertThat(logged.err()).contains("picocli.CommandLine$ITypeConverter source: shared objects file");
        }

        // The JVM refuses an archive whose jar has changed, and must not say so among the results.
        FileTime archivedTime = Files.getLastModifiedTime(cached().get(0).resolve("opcompat.jar"));
        Files.setLastModifiedTime(cached().get(0).resolve("opcompat.jar"), FileTime.fromMillis(0));
        assertThat(run(Map.of(), "inspect", MODEL)).isEqualTo(new Run(0, plain.out(), ""));

        Files.setLastModifiedTime(cached().get(0).resolve("opcompat.jar"), archivedTime);
        Path archive = cached().get(0).resolve("classes.jsa");
        byte[] whole = Files.readAllBytes(archive);
        Files.delete(archive);
        Files.write(archive, Arrays.copyOf(whole, whole.length / 2));
        assertThat(run(Map.of(), "inspect", MODEL)).isEqualTo(new Run(0, plain.out(), ""));
    }

    @Test
    void runsWhereNoCacheCanBeMade() throws Exception {
        Files.writeString(cache, "a file in the way");

        Run run = run(Map.of("OPCOMPAT_OPTS", "-XX:+UseG1GC -Xmx64m"), "check", MODEL, "--backend", "onnx");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("aten.cummax.default");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void triesOnceForEachJarAndPassesArgumentsWhole() throws Exception {
        Path calls = folder.resolve("calls");
        Path java = Files.createDirectories(folder.resolve("other java/bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\nprintf '[%s]' \"$@\" >>'" + calls + "'\necho >>'" + calls + "'\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        Map<String, String> otherJava = Map.of("JAVA_HOME", folder + "/other java", "OPCOMPAT_CACHE", cache + " 2");

        run(otherJava, "inspect", "a b.pt2", "*", "");
        run(otherJava, "--version");
        byte[] changed = Files.readAllBytes(jar);
        changed[0]++;
        FileTime time = Files.getLastModifiedTime(jar);
        Files.setLastModifiedTime(Files.write(jar, changed), time);
        run(otherJava, "--version");

        List<String> lines = Files.readAllLines(calls);
        assertThat(lines)
                .map(line -> line.contains("Rehearsal"))
                .containsExactly(true, false, false, false, true, false, false);
        assertThat(lines.get(2)).endsWith("[-jar][" + jar.toRealPath() + "][inspect][a b.pt2][*][]");
    }

    @Test
    void exitsWithTwoWithoutJava() throws Exception {
        Run run = run(Map.of("JAVA_HOME", folder.toString()), "--version");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).startsWith("opcompat: JAVA_HOME is ").hasLineCount(1);
    }

    private List<Path> cached() throws IOException {
        try (Stream<Path> files = Files.list(cache)) {
            return files.toList();
        }
    }

    private Run run(Map<String, String> variables, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(link.toString()));
        command.addAll(List.of(arguments));
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder process =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        process.environment().keySet().removeIf(name -> name.matches("OPCOMPAT_.*|.*JAVA.*OPTIONS"));
        process.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process.environment().put("OPCOMPAT_CACHE", cache.toString());
        process.environment().putAll(variables);
        return new Run(process.start().waitFor(), Files.readString(out), Files.readString(err));
    }
}
