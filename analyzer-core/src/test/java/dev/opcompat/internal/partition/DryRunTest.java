package dev.opcompat.internal.partition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Partition.BlockSize;
import dev.opcompat.report.Partition.Partitioner;
import dev.opcompat.report.Partition.Recommendation;
import dev.opcompat.report.Partition.Segmentation;
import dev.opcompat.report.Partition.Unsupported;
import dev.opcompat.report.Segment;
import dev.opcompat.report.Segment.Bytes;
import dev.opcompat.report.Segment.Cause;
import dev.opcompat.report.Segment.Crossing;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs in {@code partitions} were lowered by Torch-TensorRT, and the JSON beside each holds its engines. */
class DryRunTest {
    private static final Path FOLDER = Path.of("src/test/resources/partitions");
    private static final Path KALMAN = FOLDER.resolve("kalman_head.pt2");
    private static final Path BRANCHY = FOLDER.resolve("branchy_07_dynamic.pt2");
    private static final Opcompat TENSORRT = Opcompat.create().withBackends(List.of("tensorrt@2.13"));

    @ParameterizedTest
    @ValueSource(strings = {"branchy_07_dynamic", "branchy_13_dynamic", "branchy_21_dynamic", "kalman_head"})
    void aLoweredGraphGetsTheEnginesThatTorchTensorRtBuilds(String name) throws IOException {
        JsonNode recorded =
                new ObjectMapper().readTree(FOLDER.resolve(name + ".json").toFile());
        for (JsonNode run : recorded.get("runs")) {
            Partitioner partitioner =
                    Partitioner.valueOf(run.get("partitioner").asText().toUpperCase(Locale.ROOT));
            Partition partition = partition(
                    FOLDER.resolve(name + ".pt2"),
                    PartitionOptions.DEFAULTS
                            .withLowered(true)
                            .withPartitioner(partitioner)
                            .withMinBlockSize(run.get("minBlockSize").asInt()));

            assertThat(partition.estimate()).isFalse();
            assertThat(partition.totalOperators())
                    .isEqualTo(recorded.get("totalOperators").asInt());
            assertThat(partition.supportedOperators())
                    .isEqualTo(recorded.get("supportedOperators").asInt());
            assertThat(partition.engines()).hasSize(run.get("engines").size());
            for (JsonNode wanted : run.get("engines")) {
                assertThat(partition.engines())
                        .filteredOn(engine ->
                                engine.name().equals(wanted.get("name").asText()))
                        .singleElement()
                        .satisfies(engine -> assertSame(engine, wanted));
            }
        }
    }

    private static void assertSame(Segment.Engine engine, JsonNode wanted) {
        assertThat(engine.operatorCount()).isEqualTo(wanted.get("operatorCount").asInt());
        assertThat(engine.nodes().stream().filter(node -> !node.startsWith("getitem")))
                .containsExactlyInAnyOrderElementsOf(texts(wanted.get("nodes")));
        assertThat(names(engine.inputs())).containsExactlyInAnyOrderElementsOf(texts(wanted.get("inputs")));
        assertThat(names(engine.outputs())).containsExactlyInAnyOrderElementsOf(texts(wanted.get("outputs")));
    }

    @Test
    void theEstimateForAnExportedProgramMatchesItsLoweredForm() {
        Partition estimate = partition(FOLDER.resolve("branchy_07_dynamic_as_exported.pt2"), PartitionOptions.DEFAULTS);
        assertThat(estimate.estimate()).isTrue();
        assertThat(estimate.engines()).extracting(Segment::operatorCount).containsExactly(5, 26, 10);
    }

    @Test
    void aRawResnetIsOneEngine() {
        Partition partition = partition(Path.of("../examples/src/main/models/resnet18.pt2"), PartitionOptions.DEFAULTS);
        assertThat(partition.segments()).singleElement().isInstanceOf(Segment.Engine.class);
        assertThat(partition.engines().get(0).inputs()).hasSize(1);
    }

    @Test
    void eachCallOutsideEnginesHasItsCause() {
        Partition partition = partition(KALMAN, lowered("aten.unsqueeze"));
        assertThat(partition.fallbacks())
                .flatExtracting(Segment.Fallback::nodes)
                .extracting(Segment.Call::name, Segment.Call::cause)
                .contains(
                        tuple("unsqueeze_1", Cause.EXCLUDED),
                        tuple("linalg_cholesky_ex", Cause.NO_CONVERTER),
                        tuple("getitem", Cause.NO_CONVERTER),
                        tuple("where", Cause.BLOCK_TOO_SMALL));
        assertThat(partition.unsupported())
                .extracting(each -> each.operator().name())
                .contains("unsqueeze", "linalg_cholesky_ex")
                .doesNotContain("getitem");
        assertThat(partition.unsupported().stream()
                        .mapToLong(Unsupported::calls)
                        .sum())
                .isEqualTo(partition.fallbacks().stream()
                        .flatMap(segment -> segment.nodes().stream())
                        .filter(call -> call.cause() != Cause.BLOCK_TOO_SMALL
                                && !call.operator().equals(Operator.GETITEM))
                        .count());
    }

    @Test
    void oneRunAnswersForEveryBlockSize() {
        Partition partition = partition(BRANCHY, lowered());
        assertThat(partition.blockSizes())
                .containsExactly(
                        new BlockSize(1, 3, 4, 44),
                        new BlockSize(4, 5, 3, 41),
                        new BlockSize(6, 10, 2, 36),
                        new BlockSize(11, 26, 1, 26));
        assertThat(partition.recommendations())
                .containsExactly(
                        new Recommendation(Segmentation.MINIMAL, 26, 1),
                        new Recommendation(Segmentation.MODERATE, 14, 1),
                        new Recommendation(Segmentation.CURRENT, 5, 3));
    }

    @Test
    void theOperatorThatSavesMostEnginesComesFirst() {
        assertThat(partition(BRANCHY, lowered()).unsupported().get(0))
                .extracting(Unsupported::operator, Unsupported::calls, Unsupported::enginesSaved)
                .containsExactly(Operator.aten("digamma"), 3, 1);
    }

    @Test
    void bytesAtABoundarySpanTheDynamicSizes() {
        // One float32[s, 4] comes in, with s from 2 to 16.
        Segment.Engine engine = partition(BRANCHY, lowered()).engines().get(0);
        assertThat(engine.inputBytes()).isEqualTo(new Bytes(32, 256L));
        assertThat(engine.inputs()).extracting(Crossing::from).containsExactly("_run_on_gpu_0");
    }

    @Test
    void aSupportedGraphUnderTheMinimumIsWarnedOfUnlessItMustBeCompiled() {
        Path small = Fixtures.path("dynamic_shapes");
        Partition partition = partition(small, PartitionOptions.DEFAULTS.withMinBlockSize(50));
        assertThat(partition.engines()).isEmpty();
        assertThat(partition.warnings()).singleElement().asString().contains("yet no engine would be built");

        Partition full =
                partition(small, PartitionOptions.DEFAULTS.withMinBlockSize(50).withRequireFullCompilation(true));
        assertThat(full.engines()).hasSize(1);
        assertThat(full.warnings()).isEmpty();
    }

    @Test
    void aMissedFullCompilationIsAProblemBesideTheReport() {
        DryRun run = TENSORRT.withPartitions(
                        PartitionOptions.DEFAULTS.withLowered(true).withRequireFullCompilation(true))
                .dryRun(List.of(KALMAN));
        assertThat(run.programs()).hasSize(1);
        assertThat(run.problems().get(0).reason()).contains("full compilation", "aten.cholesky_solve.default");
    }

    @Test
    void aCustomOperatorCanBeExcludedOnlyIfAProgramCallsIt() {
        Path custom = Fixtures.path("custom_operator");
        assertThat(partition(custom, lowered("acme.soft_clip", "torch.ops.aten.relu.default"))
                        .supportedOperators())
                .isZero();
        assertThatThrownBy(() -> partition(custom, lowered("acme.soft_clap")))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll("acme.soft_clap", "acme.soft_clip");
    }

    @Test
    void badOptionsAreRefusedWithTheirCause() {
        assertThatThrownBy(() -> partition(KALMAN, lowered("aten.rellu")))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll("aten.rellu", "aten.relu");
        assertThatThrownBy(() -> PartitionOptions.DEFAULTS.withMinBlockSize(0))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining("at least 1");
    }

    @Test
    void reportsHavePartitionsOnlyOnRequestAndOnlyWhereEnginesAreBuilt() {
        Opcompat both = Opcompat.create().withBackends(List.of("tensorrt@2.13", "onnx@2.13"));
        assertThat(both.inspect(List.of(KALMAN)).programs().get(0).backends())
                .extracting(Assessment::partition)
                .containsOnlyNulls();
        assertThat(both.withPartitions(PartitionOptions.DEFAULTS)
                        .inspect(List.of(KALMAN))
                        .programs()
                        .get(0)
                        .backends())
                .extracting(assessment -> assessment.partition() != null)
                .containsExactly(true, false);
    }

    private static PartitionOptions lowered(String... excluded) {
        return PartitionOptions.DEFAULTS.withLowered(true).withTorchExecutedOps(List.of(excluded));
    }

    private static Partition partition(Path file, PartitionOptions options) {
        return TENSORRT.withPartitions(options)
                .dryRun(List.of(file))
                .programs()
                .get(0)
                .partition();
    }

    private static List<String> names(List<Crossing> crossings) {
        return crossings.stream().map(crossing -> crossing.value().name()).toList();
    }

    private static List<String> texts(JsonNode array) {
        List<String> texts = new ArrayList<>();
        array.forEach(item -> texts.add(item.asText()));
        return texts;
    }
}
