package dev.opcompat.internal.pt2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.Fixtures;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Node;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Weights;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Pt2ReaderTest {
    @TempDir
    Path folder;

    @Test
    void readsEachKindOfArgument() {
        assertThat(Fixtures.program("argument_kinds").graph().nodes())
                .extracting(Node::toString)
                .contains(
                        "masked_fill = aten.masked_fill.Scalar(x, gt, -inf)",
                        "full = aten.full.default([2, 3], 1.5, dtype=torch.float16, device='cpu', pin_memory=False)",
                        "clone = aten.clone.default(x, memory_format=torch.contiguous_format)",
                        "div = aten.div.Tensor_mode(x, 2, rounding_mode='floor')",
                        "index = aten.index.Tensor(x, [None, zeros])",
                        "mul = aten.mul.Tensor(x, complex(0.0, 2.0))");
    }

    @Test
    void readsTheBareInfinityAndNanOfOldFiles() {
        assertThat(Fixtures.program("torch-2.4/non_finite_arguments").graph().nodes())
                .flatExtracting(node -> node.argumentsOfType(Argument.Real.class))
                .extracting(Argument.Real::value)
                .containsExactly(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NaN);
    }

    @Test
    void readsAnInfiniteBoundAsNone() throws IOException {
        Path file = Fixtures.edited(
                "dynamic_shapes",
                folder.resolve("a.pt2"),
                json -> json.replace("\"max_val\": 64", "\"max_val\": Infinity"));

        assertThat(Fixtures.facts(file).signature().inputs().get(0).shape().get(0))
                .isEqualTo(new Dimension.Dynamic("s77", 2L, null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "dtype": 7          | "dtype": 31               | 2.9
            "dtype": 7          | "dtype": 33               | 2.12
            "dtype": 7          | "dtype": 34               | 2.12
            "as_scalar_type": 6 | "as_scalar_type": 35      | 2.12
            "as_ints": [2, 3]   | "as_int_lists": [[2, 3]]  | 2.10
            "as_ints": [2, 3]   | "as_nested_tensors": []   | 2.11
            "as_ints": [2, 3]   | "as_float_lists": [[2.0]] | 2.12
            """)
    void namesTheOldestPyTorchThatKnowsEveryDtypeAndArgument(String saved, String edited, String release)
            throws IOException {
        Path file = Fixtures.edited("argument_kinds", folder.resolve("a.pt2"), json -> json.replace(saved, edited));

        assertThat(Fixtures.facts(file).provenance().loadableBy())
                .startsWith("Loads in PyTorch " + release + " or newer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"weights", "constants"})
    void aTensorSubclassHasTheBytesOfItsPickle(String kind) throws IOException {
        String list = """
                {"config": {"0.weight": {"path_name": "w", "is_param": true, "use_pickle": true, "tensor_meta": null}}}""";
        String data = "m/data/" + kind;
        Path file = Fixtures.archive(
                folder.resolve("a.pt2"),
                Map.of(
                        "m/models/model.json",
                        Fixtures.graph("convnet"),
                        data + "/model_" + kind + "_config.json",
                        list,
                        data + "/w",
                        "not a pickle"));
        Weights.Tally plain = Fixtures.facts(Fixtures.path("convnet")).weights().parameters();

        Weights.Tally read = Fixtures.facts(file).weights().parameters();

        assertThat(read.elements()).isEqualTo(plain.elements());
        assertThat(read.bytes())
                .isEqualTo(Map.of("tensor_subclass", 12L, "float32", plain.totalBytes() - 4 * 3 * 3 * 3 * Float.BYTES));
    }

    @Test
    void namesTheCallsOfOldFiles() {
        assertThat(Fixtures.program("torch-2.6/multi_output").graph().calls())
                .extracting(Node::name)
                .contains("topk_default")
                .doesNotHaveDuplicates();
    }

    @Test
    void keepsEachCallsModuleAndLine() {
        Node tanh = Fixtures.program("odd_names").graph().nodes().get(1);
        Node sum = Fixtures.program("cond").graph().nodes().get(0);

        assertThat(tanh.location().module()).isEqualTo("<b>a|b</b>");
        assertThat(sum.location().source().file()).isEqualTo("recorder/opcompat_recorder/programs/fixtures.py");
        assertThat(sum.location().source().code()).startsWith("return ");
    }

    @Test
    void readsANewerSchemaAsFarAsPossible() throws IOException {
        Path file = Fixtures.edited(
                "convnet",
                folder.resolve("future.pt2"),
                json -> json.replace("\"major\": 8", "\"major\": 9")
                        .replace("\"dtype\": 5", "\"dtype\": 99")
                        .replace("\"target\":", "\"stream\": {\"id\": [1]}, \"target\":")
                        .replace("\"as_float\"", "\"as_decimal\""));

        ProgramReport report = Fixtures.facts(file);

        assertThat(report.graph())
                .isEqualTo(Fixtures.facts(Fixtures.path("convnet")).graph());
        assertThat(report.weights().buffers().elements()).containsEntry("unknown", 1L);
        assertThat(String.join(" ", report.notes())).contains("schema 9.20", "dtype 99", "node.stream", "as_decimal");
    }

    @Test
    void refusesAGraphThatUsesAnUndefinedValue() throws IOException {
        Path file = Fixtures.edited(
                "cond",
                folder.resolve("a.pt2"),
                json -> json.replaceFirst("(\"arg\": .\"as_tensor\": .\"name\": )\"x\"", "$1\"ghost\""));

        assertRefused(file, "the graph uses 'ghost'");
    }

    @ParameterizedTest
    @CsvSource({"b_cache", "y", "mul_1", "relu"})
    void refusesASignatureThatNamesAnUndefinedValue(String name) throws IOException {
        Path file = Fixtures.edited("mutation_functionalized", folder.resolve("a.pt2"), json -> {
            int signature = json.indexOf("input_specs");
            return json.substring(0, signature)
                    + json.substring(signature).replace("{\"name\": \"" + name + "\"}", "{\"name\": \"ghost\"}");
        });

        assertRefused(file, "the signature uses 'ghost'");
    }

    @Test
    void refusesATensorThatTheFileDoesNotDescribe() throws IOException {
        Path file = Fixtures.edited(
                "cond", folder.resolve("a.pt2"), json -> json.replace("\"x\": {\"dtype\"", "\"y\": {\"dtype\""));

        assertRefused(file, "the tensor 'x' has no dtype and shape");
    }

    @Test
    void zerosAtTheStartOfAGraphAreDamageAndNoOtherEncoding() throws IOException {
        assertRefused(Fixtures.edited("cond", folder.resolve("a.pt2"), json -> "\0\0{\0" + json), "is damaged");
    }

    @Test
    void refusesWeightsTooLargeToCount() throws IOException {
        Path file = Fixtures.edited(
                "meta_device", folder.resolve("a.pt2"), json -> json.replace("600000", "6" + "0".repeat(17)));

        assertRefused(file, "2^63");
    }

    @Test
    void noticesAFlippedDigit() throws IOException {
        Path file = Fixtures.edited("meta_device", folder.resolve("a.pt2"), json -> json);
        String bytes = Files.readString(file, StandardCharsets.ISO_8859_1);
        Files.writeString(file, bytes.replace("600000", "700000"), StandardCharsets.ISO_8859_1);

        assertRefused(file, "checksum");
    }

    @Test
    void refusesEveryTruncation() throws IOException {
        byte[] whole = Files.readAllBytes(Fixtures.path("cond"));
        for (int length = 1; length < whole.length; length += 97) {
            assertRefused(Files.write(folder.resolve("cut.pt2"), Arrays.copyOf(whole, length)), "truncated");
        }
    }

    @Test
    void aDamagedGraphIsReadOrRefusedButNeverCrashes() throws IOException {
        List<String> replacements = List.of("null", "[]", "{}", "-1", "\"\"", "true", "1e99", "\"as_int\"");
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 600; round++) {
            String fixture =
                    List.of("cond", "nested_io", "dynamic_shapes", "mutation").get(round % 4);
            Path file = Fixtures.edited(fixture, folder.resolve("damaged.pt2"), json -> {
                Matcher token = Pattern.compile("\"\\w*\"|\\d+|\\{[^{}]*}|\\[[^\\[\\]]*]")
                        .matcher(json);
                return token.find(random.nextInt(json.length()))
                        ? json.substring(0, token.start())
                                + replacements.get(random.nextInt(replacements.size()))
                                + json.substring(token.end())
                        : json;
            });
            try {
                Fixtures.facts(file);
            } catch (OpcompatException e) {
                assertThat(e).hasMessageContaining("Export the program again");
                refused++;
            }
        }
        assertThat(refused).isBetween(1, 599);
    }

    @ParameterizedTest
    @CsvSource({
        "'', empty",
        "76657273696f6e2068747470733a2f2f6769742d6c6673, Git LFS",
        "504b0000000000007b22, safetensors",
        "080a1207707974, ONNX",
        "80028a0a6cfc, checkpoint",
        "3c21444f43545950452068746d6c3e, web page",
        "68656c6c6f, not a .pt2",
    })
    void saysWhatAnotherFileIs(String hex, String word) throws IOException {
        assertRefused(Files.write(folder.resolve("a.pt2"), HexFormat.of().parseHex(hex)), word);
    }

    @ParameterizedTest
    @CsvSource({
        "m/data.pkl, m/version, checkpoint",
        "m/data.pkl, m/constants.pkl, TorchScript",
        "m/data/aotinductor/model/a.so, m/archive_format, AOTInductor",
        "model.pt2, README, Unpack",
        "a.txt, b.txt, no exported program",
    })
    void saysWhatAnotherArchiveIs(String first, String second, String word) throws IOException {
        assertRefused(Fixtures.archive(folder.resolve("a.pt2"), Map.of(first, "", second, "")), word);
    }

    @Test
    void saysThatAFileIsMissing() {
        assertRefused(folder.resolve("absent.pt2"), "no such file");
    }

    private static void assertRefused(Path file, String words) {
        assertThatThrownBy(() -> Fixtures.facts(file))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(words);
    }
}
