package dev.opcompat.internal.onnx;

import static dev.opcompat.internal.onnx.Protos.message;
import static dev.opcompat.internal.onnx.Protos.model;
import static dev.opcompat.internal.onnx.Protos.value;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.SourceLine;
import dev.opcompat.report.ValueSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OnnxReaderTest {
    private static final Path FIXTURES = Path.of("src/test/resources/onnx");

    @TempDir
    Path folder;

    @Test
    void describesInputsOutputsAndWeights() {
        ProgramReport model =
                read(FIXTURES.resolve("float16_conv.onnx")).programs().get(0);
        assertThat(model.name()).isEqualTo("float16_conv.onnx");
        assertThat(model.signature().inputs()).map(ValueSpec::summary).containsExactly("float16[batch, 1, 4]");
        assertThat(model.signature().outputs()).map(ValueSpec::summary).containsExactly("float16[batch, 1, ?]");
        assertThat(model.weights().parameters().bytes()).isEqualTo(Map.of("float16", 2L));
        assertThat(read(FIXTURES.resolve("classifier.onnx"))
                        .programs()
                        .get(0)
                        .signature()
                        .outputs())
                .map(ValueSpec::dtype)
                .containsExactly("string", "seq(map(string,float32))");
    }

    @Test
    void packsSmallTypes() throws IOException {
        ByteString int4 = message(1, 5, 2, 22, 8, "w");
        assertThat(read(model(message(5, int4)).toByteArray())
                        .programs()
                        .get(0)
                        .weights()
                        .parameters()
                        .bytes())
                .isEqualTo(Map.of("int4", 3L));
    }

    @Test
    void findsTheSourceLineAndModuleThatTheExporterLeft() throws IOException {
        String trace = "File \"net.py\", line 7, in forward\n    return odd(x)";
        ByteString exported = message(
                2,
                "y",
                3,
                "node_odd",
                4,
                "Odd",
                9,
                message(1, "pkg.torch.onnx.name_scopes", 2, "['', 'blocks', 'blocks.0', 'odd']"),
                9,
                message(1, "pkg.torch.onnx.stack_trace", 2, trace));
        ByteString traced = message(2, "z", 3, "/head/head.1/act/Odd", 4, "Odd");
        Report report = read(model(message(1, exported, 1, traced)).toByteArray());
        assertThat(report.programs().get(0).backends().get(0).findings().get(0).occurrences())
                .containsExactly(
                        new Occurrence("blocks.0", new SourceLine("net.py", 7, "return odd(x)"), List.of("node_odd")),
                        new Occurrence("head.1.act", null, List.of("/head/head.1/act/Odd")));
    }

    @Test
    void namesAnyOperatorSoThatItReadsBack() throws IOException {
        ByteString nodes =
                message(1, message(4, "a b", 7, "x..y-z"), 1, message(4, "Op", 7, "custom"), 1, message(4, ""));
        assertThat(read(model(nodes).toByteArray())
                        .programs()
                        .get(0)
                        .graph()
                        .operators()
                        .keySet())
                .allMatch(operator -> Operator.parse(operator.toString()).equals(operator) && !operator.isPython())
                .map(Operator::toString)
                .containsExactly("onnx._", "onnx.custom.Op", "onnx.x._.y_z.a_b");
        assertThat(Operator.parse("onnx.Attention.opset23").overload()).isEqualTo("opset23");
    }

    /** The file is sparse, and the tests' heap could not hold it. */
    @Test
    void seeksPastTwoGigabytesOfWeights() throws IOException {
        long bytes = 2_000_000_000;
        byte[] tensor = start(message(1, bytes / 4, 2, 1, 8, "w").toByteArray(), 9, bytes);
        byte[] graph = start(message(11, value("x", "n")).toByteArray(), 5, tensor.length + bytes);
        Path file = folder.resolve("large.onnx");
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.write(start(message(1, 8).toByteArray(), 7, graph.length + tensor.length + bytes));
            out.write(graph);
            out.write(tensor);
            out.seek(out.getFilePointer() + bytes);
            out.write(message(8, message(2, 17)).toByteArray());
            assertThat(read(file).programs().get(0).weights().totalBytes()).isEqualTo(bytes);
            out.setLength(1L << 31);
        }
        assertThat(read(file).problems().get(0).reason()).contains("limit of 2 GiB", "external data");
    }

    @Test
    void callsAFileTruncatedWhereverItIsCut() throws IOException {
        byte[] whole = Files.readAllBytes(FIXTURES.resolve("loop.onnx"));
        for (int length = 1; length < whole.length; length++) {
            assertThat(problemOf(Arrays.copyOf(whole, length))).contains("truncated");
        }
    }

    @Test
    void saysWhatAForeignFileIs() throws IOException {
        Map.of(
                        "", "empty",
                        "version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer",
                        "<!DOCTYPE html>", "web page",
                        "\24\0\0\0ORTM\0\0", ".ort format",
                        "just some words", "not an ONNX model")
                .forEach((content, words) -> assertThat(problemOf(content.getBytes(StandardCharsets.UTF_8)))
                        .contains(words));
        assertThat(problemOf(model(message(5, message(1, -3))).toByteArray())).contains("damaged");
    }

    @Test
    void refusesEndlessNestingAndRecursion() {
        ByteString graph = message();
        for (int level = 0; level < 40; level++) {
            graph = message(1, message(4, "If", 5, message(1, "then_branch", 6, graph)));
        }
        assertThat(problemOf(model(graph).toByteArray())).contains("limit of 100 levels");
        ByteString call = message(4, "Again", 7, "local");
        ByteString function = message(25, message(1, "Again", 7, call, 10, "local"));
        assertThat(problemOf(model(message(1, call)).concat(function).toByteArray()))
                .contains("limit of 100 levels");
    }

    @Test
    void looksForDataOnlyInTheModelsFolder() throws IOException {
        ByteString tensor = message(2, 1, 8, "w", 13, message(1, "location", 2, "../w.data"), 14, 1);
        Report report = read(model(message(5, tensor)).toByteArray());
        assertThat(report.programs().get(0).backends().get(0).findings().get(0).reason())
                .contains("../w.data, which lies outside the model's folder");
    }

    /** These fields, and the head of one more that has this many bytes. */
    private static byte[] start(byte[] fields, int field, long length) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        out.writeRawBytes(fields);
        out.writeTag(field, 2);
        out.writeUInt64NoTag(length);
        out.flush();
        return bytes.toByteArray();
    }

    private String problemOf(byte[] content) {
        try {
            return read(content).problems().get(0).reason();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private Report read(byte[] content) throws IOException {
        return read(Files.write(folder.resolve("model.onnx"), content));
    }

    private static Report read(Path file) {
        return Opcompat.create().inspect(List.of(file));
    }
}
