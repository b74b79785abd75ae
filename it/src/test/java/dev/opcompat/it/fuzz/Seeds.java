package dev.opcompat.it.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.internal.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Sound inputs for a fuzzer to start from, most of them analyzer-core's fixtures. */
final class Seeds {
    static final Path FIXTURES = Path.of("../analyzer-core/src/test/resources");

    static final List<String> SIZES = List.of(
            "Add(Mul(Integer(4), Symbol('s0', positive=True, integer=True)), Integer(-1))",
            "FloorDiv(Max(Symbol('s0'), Integer(3)), Pow(Symbol('u0'), Rational(1, 2)))",
            "TruncToInt(IntTrueDiv(ToFloat(Mod(s0, 3)), Float('2.5', precision=53)))",
            "(-s0 + 3)//2**2 - floor(s0/4)*ceiling(u0)",
            "Eq(s0, 2) | (u0 >= 0) & (s0 < 9)");

    static final List<String> PROFILES = List.of("""
            format: 1
            extends: onnx@2.13
            unsupported: falls-back
            supported:
              - acme::soft_clip
              - {operator: aten.digamma, when: "rank(self) < 4", dynamic-shapes: no, legacy: yes}
            forbidden:
              - &banned
                operator: aten.topk
                when: k > 100 or not used(1)
                reason: too slow
              - <<: *banned
                operator: aten.sort.default
                when: descending
            """, """
            name: npu
            lowering: composite
            supported: [relu, add.Tensor, {operator: convolution, when: "dtype(input) in ['int8']"}]
            """, """
            extends: executorch
            kernels: [acme::soft_clip.out]
            only-kernels: [aten::add.out, aten::relu.out]
            delegates: XnnpackBackend
            """, """
            backend: XLA
            cpp_namespace: x
            use_out_as_primary: true
            supported: [add.out, sort]
            autograd: [max_pool2d]
            """);

    private Seeds() {}

    static List<byte[]> files(String folder, String ending) throws IOException {
        List<byte[]> contents = new ArrayList<>();
        for (Path file : paths(folder, ending)) {
            contents.add(Files.readAllBytes(file));
        }
        return contents;
    }

    static List<byte[]> texts(List<String> texts) {
        return texts.stream().map(text -> text.getBytes(UTF_8)).toList();
    }

    static List<String> graphs() throws IOException {
        List<String> graphs = new ArrayList<>();
        for (Path file : paths("", ".pt2")) {
            try (ZipFile zip = new ZipFile(file.toFile())) {
                for (ZipEntry entry : zip.stream().toList()) {
                    if (entry.getName().matches(".*(/models/.*|exported_program)\\.json") && entry.getSize() < 16_000) {
                        graphs.add(new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
                    }
                }
            }
        }
        return graphs;
    }

    /** A few edits of each graph, for {@link JsonEdits}. */
    static List<byte[]> edits() throws IOException {
        Random random = new Random(1);
        List<byte[]> edits = new ArrayList<>();
        for (int graph = graphs().size() - 1; graph >= 0; graph--) {
            byte[] edit = new byte[1 + (1 + graph % 4) * JsonEdits.BYTES_PER_EDIT];
            random.nextBytes(edit);
            edit[0] = (byte) graph;
            edits.add(edit);
        }
        return edits;
    }

    static List<String> schemas() {
        return Catalog.bundled().operators().stream()
                .filter(operator -> operator.toString().hashCode() % 16 == 0)
                .map(operator ->
                        Catalog.bundled().find(operator).orElseThrow().schema().toString())
                .toList();
    }

    static List<String> conditions() throws IOException {
        return Files.readAllLines(FIXTURES.resolve("conditions.txt")).stream()
                .filter(line -> line.startsWith("yes ") || line.startsWith("no "))
                .map(line -> line.substring(line.indexOf(' ') + 1))
                .toList();
    }

    private static List<Path> paths(String folder, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(FIXTURES.resolve(folder))) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
        }
    }
}
