package dev.opcompat.internal.facts;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.opcompat.Fixtures;
import dev.opcompat.Operator;
import dev.opcompat.internal.json.Json;
import dev.opcompat.internal.json.ReportJson;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.Report;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Weights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FactsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    static List<Path> recordedFacts() throws IOException {
        try (Stream<Path> files = Files.walk(Fixtures.FOLDER)) {
            return files.filter(file -> file.toString().endsWith(".facts.json"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("recordedFacts")
    void agreesWithPyTorch(Path recorded) throws IOException {
        ProgramReport report = Fixtures.facts(Path.of(recorded.toString().replace(".facts.json", ".pt2")));
        JsonNode actual = JSON.readTree(Json.text(ReportJson.of(new Report(List.of(report), List.of()))))
                .at("/programs/0");
        JsonNode expected = JSON.readTree(recorded.toFile());

        for (String key : List.of("parameters", "buffers", "nodeKinds", "mainGraphOperators", "operators")) {
            assertThat(actual.get(key)).as(key).isEqualTo(expected.get(key));
        }
        for (String key : List.of("inputs", "outputs")) {
            assertThat(tensors(actual.get(key))).as(key).isEqualTo(expected.get(key));
        }
        assertThat(report.notes()).isEmpty();
    }

    private static JsonNode tensors(JsonNode values) {
        ArrayNode tensors = JSON.createArrayNode();
        for (JsonNode value : values) {
            if (value.get("kind").asText().equals("tensor")) {
                ArrayNode shape = tensors.addObject()
                        .put("dtype", value.get("dtype").asText())
                        .putArray("shape");
                value.get("shape").forEach(size -> shape.add(size.isNumber() ? size : JSON.nullNode()));
            }
        }
        return tensors;
    }

    @Test
    void countsTiedWeightsOnceWhereTheFileTells() {
        Weights tied = facts("tied_weights").weights();

        assertThat(tied.parameters().totalElements()).isEqualTo(44 + 44 + 3 + 3);
        assertThat(tied.distinctParameters()).isEqualTo(44 + 3 + 3);
        assertThat(tied.modules())
                .containsExactly(
                        new Weights.InModule("", 6, 0, 0, 24),
                        new Weights.InModule("embed", 44, 0, 0, 176),
                        new Weights.InModule("head", 44, 0, 0, 176));
        assertThat(facts("meta_device").weights().distinctParameters()).isNull();
    }

    @Test
    void countsConstantsAndBytes() {
        Weights weights = facts("mixed_state").weights();

        assertThat(weights.constants().elements()).isEqualTo(Map.of("float32", 4L));
        assertThat(weights.parameters().bytes()).isEqualTo(Map.of("bfloat16", 16L, "float64", 8L, "float8_e4m3fn", 4L));
        assertThat(weights.totalBytes()).isEqualTo(28 + 36 + 16);
    }

    @Test
    void showsHowValuesNest() {
        CallSignature signature = facts("nested_io").signature();

        assertThat(signature.inputStructure()).isEqualTo("(batch={'a': batch_a, 'b': [batch_b_0]}, scale, mode=mode)");
        assertThat(signature.outputStructure()).isEqualTo("Scores(total=add, parts=[argmax, None, 3])");
        assertThat(signature.inputs())
                .extracting(value -> value.path() + " " + value.summary())
                .containsExactly("batch['a'] float32[2]", "batch['b'][0] int32[2]", "scale 2.5", "mode 'fast'");
        assertThat(signature.outputs())
                .extracting(ValueSpec::path)
                .containsExactly("output.total", "output.parts[0]", "output.parts[1]", "output.parts[2]");
    }

    @Test
    void givesDynamicSizesTheirRanges() {
        CallSignature signature = facts("dynamic_shapes").signature();
        String batch = signature.inputs().get(0).shape().get(0).toString();

        assertThat(signature.inputs().get(1).shape())
                .containsExactly(new Dimension.Dynamic("2*" + batch + " + 1", 5L, 129L));
        assertThat(signature.outputs().get(0).shape())
                .containsExactly(new Dimension.Dynamic("6*" + batch + " + 1", 13L, 385L));
        assertThat(signature.outputs().get(1).symbol()).isEqualTo(new Dimension.Dynamic("2*" + batch, 4L, 128L));
        assertThat(facts("data_dependent").signature().outputs().get(0).shape())
                .containsExactly(new Dimension.Dynamic("u0", 0L, 4L), new Dimension.Static(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mutation", "mutation_functionalized"})
    void findsMutationsWhetherOrNotTheFileDeclaresThem(String fixture) {
        assertThat(facts(fixture).signature().mutations())
                .containsExactly(
                        new Mutation(Mutation.Kind.BUFFER, "steps"),
                        new Mutation(Mutation.Kind.BUFFER, "cache"),
                        new Mutation(Mutation.Kind.INPUT, "x"));
    }

    @Test
    void anInPlaceCallOnAnIntermediateIsNoMutation() {
        assertThat(facts("convnet").signature().mutations()).isEmpty();
    }

    @Test
    void operatorsThatComeWithPyTorchNeedNoRegistering(@TempDir Path folder) throws IOException {
        Path file = Fixtures.edited(
                "custom_operator",
                folder.resolve("a.pt2"),
                json -> json.replace("acme.soft_clip", "export.access_subclass_inner_tensor"));

        assertThat(Fixtures.facts(file).customOperators()).isEmpty();
    }

    @Test
    void saysWhatLoadingTheFileTakes() {
        assertThat(facts("custom_operator").customOperators()).containsExactly(Operator.parse("acme::soft_clip"));
        assertThat(facts("cond").customOperators()).isEmpty();
        assertThat(facts("torch-2.4/cond").provenance())
                .isEqualTo(new Provenance("pt2", "5.3", null, "Loads only in PyTorch 2.4."));
        assertThat(facts("torch-2.8/cond").provenance().loadableBy()).contains("2.8 or newer");
    }

    private static ProgramReport facts(String fixture) {
        return Fixtures.facts(Fixtures.path(fixture));
    }
}
