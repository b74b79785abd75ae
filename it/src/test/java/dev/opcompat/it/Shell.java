package dev.opcompat.it;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs scripts in a folder. In them, {@code $EXAMPLES} and {@code $GENERATORS} hold inputs, and {@code opcompat} runs the
 * packaged jar with {@code $OPTIONS}, behind the words of {@code $WRAPPER}. A script can name any file, whatever the
 * locale of this JVM.
 */
record Shell(Path folder) {
    private static final String PRELUDE = "opcompat() { $WRAPPER \"$JAVA\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
            + " -XX:-UsePerfData $OPTIONS -jar \"$JAR\" \"$@\"; }\n";

    /** Standard output and standard error are one text. */
    record Result(int exitCode, String output) {}

    Result run(String script) throws IOException, InterruptedException {
        Process process = start(script);
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Result(process.waitFor(), output);
    }

    Process start(String script) throws IOException {
        Path file = Files.writeString(Files.createTempFile(folder, "script", ".sh"), PRELUDE + script);
        ProcessBuilder shell = new ProcessBuilder("sh", file.toString());
        shell.environment().keySet().removeIf(name -> name.matches("LANG.*|LC_.*|.*OPTIONS|WRAPPER"));
        shell.environment().put("JAVA", System.getProperty("java.home") + "/bin/java");
        shell.environment().put("JAR", absolute("../cli/target/opcompat.jar"));
        shell.environment().put("EXAMPLES", absolute("../examples/src"));
        shell.environment().put("GENERATORS", absolute("src/it/generate-sources/src"));
        return shell.directory(folder.toFile()).redirectErrorStream(true).start();
    }

    private static String absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize().toString();
    }
}
