package dev.opcompat.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Runs the commands on small bundled files, so that the JVM loads the classes that real runs need. The launcher scripts
 * archive those classes. The one argument is an empty folder to work in.
 */
final class Rehearsal {
    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        String model = unpack("model.pt2", folder);
        String snapshots = folder.resolve("snapshots").toString();
        String output = folder.resolve("output").toString();
        run("snapshot", model, "--output", snapshots);
        for (String format : List.of("text", "json", "markdown")) {
            run("inspect", model, "--format", format);
            run("dry-run", model, "--format", format);
        }
        run("inspect", unpack("model.onnx", folder), "--backend", "onnxruntime");
        run("diff", snapshots, model, "--backend", "onnx");
        run("check", model, "--backend", "onnx", "--format", "sarif", "--baseline", snapshots);
        run("check", model, "--backend", "onnx", "--baseline", snapshots);
        // Notes bring in flexmark's parser, and a baseline the page of changes.
        Files.writeString(
                folder.resolve("model.md"),
                "# Notes\n\n- *One* [link](https://example.org)\n\n| a |\n|---|\n| `b` |\n");
        run("report", model, "--backend", "tensorrt", "--baseline", snapshots, "--output", output);
        run("oplist", unpack("operators.yaml", folder), "--output-dir", output);
        run("stubs", "--source-yaml", unpack("backend.yaml", folder), "--output-dir", output);
    }

    private static String unpack(String name, Path folder) throws IOException {
        Path file = folder.resolve(name);
        try (InputStream bytes = Objects.requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal/" + name))) {
            Files.copy(bytes, file);
        }
        return file.toString();
    }

    private static void run(String... command) {
        StringWriter messages = new StringWriter();
        if (Main.run(new PrintWriter(Writer.nullWriter()), new PrintWriter(messages), command) != Console.DONE) {
            throw new IllegalStateException(command[0] + " failed: " + messages);
        }
    }
}
