package dev.opcompat.internal.excerpt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.PartitionOptions;
import dev.opcompat.report.Excerpt;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExcerptTest {
    private static final String GALLERY = "../examples/src/gallery/models/";
    private static final String RESOURCES = "src/test/resources/";

    private static Opcompat on(String... backends) {
        return Opcompat.create().withBackends(List.of(backends));
    }

    private static Stream<Finding> findings(Report report) {
        return report.programs().stream()
                .flatMap(program -> program.backends().stream())
                .flatMap(assessment -> assessment.findings().stream());
    }

    /** A line for each node of the excerpt of the first finding for this operator. */
    private static List<String> excerpt(Opcompat opcompat, String file, String operator) {
        Finding finding = findings(opcompat.withExcerpts().inspect(List.of(Path.of(file))))
                .filter(each -> each.operator().toString().equals(operator))
                .findFirst()
                .orElseThrow();
        return finding.excerpt().nodes().stream().map(ExcerptTest::line).toList();
    }

    private static String line(Excerpt.Node node) {
        Stream<String> start = Stream.of(
                node.role().name(),
                node.count() == 1 ? node.name() : "x" + node.count(),
                node.severity() == null ? "" : node.severity().id(),
                node.becomes());
        return Stream.concat(start, node.inputs().stream().map(input -> "<" + input.node() + " " + input.type()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" "));
    }

    @Test
    void showsWhatACallIsLoweredToBetweenItsNeighbours() {
        assertThat(excerpt(on("onnx"), GALLERY + "sales_forecaster.pt2", "aten.lgamma.default"))
                .containsExactly(
                        "NEIGHBOUR aten.add.Tensor",
                        "STEP prims.lgamma.default blocked <0 float32[1, 16]",
                        "NEIGHBOUR aten.sub.Tensor <1 float32[1, 16]");
    }

    @Test
    void isTheSameWhateverThePartitionAssumes() {
        Opcompat assuming =
                on("tensorrt").withPartitions(PartitionOptions.DEFAULTS.withAssumeDynamicShapeSupport(true));
        String spotter = "../examples/src/main/models/keyword_spotter.pt2";

        assertThat(excerpt(assuming, spotter, "aten.cummax.default"))
                .isEqualTo(excerpt(
                        on("tensorrt").withPartitions(PartitionOptions.DEFAULTS), spotter, "aten.cummax.default"))
                .containsExactly(
                        "INPUT energy",
                        "STEP aten.cummax.default fallback <0 float32[s13, 40, 100]",
                        "NEIGHBOUR aten.add.Tensor <1 float32[s13, 40, 100]");
    }

    @Test
    void aNeighbourThatIsRefusedInPartNamesTheStepThatTouchesTheCall() {
        assertThat(excerpt(on("executorch-xnnpack"), GALLERY + "speech_denoiser.pt2", "aten.abs.default"))
                .anyMatch(line -> line.matches("NEIGHBOUR aten.stft.default fallback aten\\.\\w+\\.default"));
    }

    @Test
    void arithmeticOnSizesIsNotShownAsTaken() {
        assertThat(excerpt(
                        on("executorch-xnnpack"), RESOURCES + "verdicts/size_arithmetic.pt2", "aten.reshape.default"))
                .startsWith("INPUT x", "NUMBER operator.mul");
    }

    @Test
    void aLongLoweringKeepsItsRefusedStepsAndNamesWhatTheyBecome() {
        assertThat(excerpt(on("onnxruntime"), GALLERY + "speech_denoiser.pt2", "aten.istft.default"))
                .contains("CONSTANT b_window")
                .anyMatch(line -> line.matches("STEP x\\d+ <.*"))
                .anyMatch(line -> line.matches("STEP aten._unsafe_index_put.default blocked onnx.ScatterND .*int32.*"))
                .last()
                .asString()
                .matches("OUTPUT <\\d+ float32\\[1, 4096]");
    }

    @Test
    void aNodeOfAnOnnxFileHasItsDtypes() {
        assertThat(excerpt(on("onnxruntime"), RESOURCES + "onnx/float64_conv.onnx", "onnx.Conv"))
                .startsWith("INPUT X", "INPUT W")
                .anyMatch(line -> line.startsWith("STEP onnx.Conv blocked <0 float64 <1 float64"));
    }

    @Test
    void aCallInABranchIsFound() {
        assertThat(excerpt(on("onnx"), RESOURCES + "verdicts/branch.pt2", "aten.digamma.default"))
                .anyMatch(line -> line.startsWith("STEP prims.digamma.default blocked <0 float32"));
    }

    @Test
    void everyExcerptIsSmallAndInOrderAndChangesNoFinding() {
        Opcompat opcompat = on("tensorrt", "executorch-xnnpack", "onnxruntime");
        List<Path> folders = List.of(Path.of(RESOURCES, "verdicts"), Path.of(RESOURCES, "onnx"), Path.of(GALLERY));
        List<Finding> plain = findings(opcompat.search(folders)).toList();
        List<Finding> drawn = findings(opcompat.withExcerpts().search(folders)).toList();

        assertThat(plain).allMatch(finding -> finding.excerpt() == null);
        assertThat(drawn.stream().map(each -> each.id() + each.reason() + each.advice()))
                .isEqualTo(plain.stream()
                        .map(each -> each.id() + each.reason() + each.advice())
                        .toList());
        assertThat(drawn.stream().filter(finding -> finding.excerpt() != null))
                .hasSizeGreaterThan(drawn.size() * 3 / 4)
                .allSatisfy(finding -> {
                    List<Excerpt.Node> nodes = finding.excerpt().nodes();
                    assertThat(nodes)
                            .hasSizeBetween(2, 15)
                            .anyMatch(node -> node.role() == Excerpt.Role.STEP
                                    && node.count() == 1
                                    && node.severity() == finding.severity());
                    for (int at = 0; at < nodes.size(); at++) {
                        int position = at;
                        assertThat(nodes.get(at).inputs()).allMatch(in -> in.node() >= 0 && in.node() < position);
                    }
                });
    }
}
