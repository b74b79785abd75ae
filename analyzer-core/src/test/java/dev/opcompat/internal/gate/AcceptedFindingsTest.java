package dev.opcompat.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.report.Severity;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptedFindingsTest {
    /** Users have such files in their repositories. Never edit these; give a new key or format a file of its own. */
    private static final Path FROZEN = Path.of("src/test/resources/accepted");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            no-converter:aten.cummax.default   | spotter         | onnx@2.9+opset18 | One model on any version.
            no-converter:aten.cummax.default   | other           | onnx@2.9         |
            no-converter:aten.cummax.default   | spotter         | xla@2.9          |
            dynamic-shape:aten.sort.stable     | vision/detector | tensorrt@2.13    | Lists, and every overload.
            dynamic-shape:aten.sort.default    | both:encoder    | Acme NPU         | Lists, and every overload.
            dynamic-shape:aten.sort.default    | both:encoder    | tensorrt@2.15    |
            dynamic-shape:aten.sort.values     | spotter.pte     | Acme NPU         | Lists, and every overload.
            dynamic-shape:aten.sort.default    | spotter         | Acme NPU         |
            training-mode:aten.dropout.default | any             | ``               | A whole kind.
            forbidden:aten.add.Tensor          | any             | ``               | A ban.
            budget:bytes                       | any             | ``               | A budget.
            budget:parameters                  | any             | ``               |
            input-changed:batch['ids']         | any             | ``               | An input.
            output-changed:output[0]           | any             | ``               | An output.
            """)
    void format1StillMeansTheSame(String id, String model, String backend, String reason) {
        assertThat(reasonIn("format-1.yaml", id, model, backend)).isEqualTo(Optional.ofNullable(reason));
    }

    @Test
    void aBareListStillOpens() {
        assertThat(reasonIn("format-1-list.yaml", "no-converter:aten.cummax.default", "any", "onnx@2.13"))
                .contains("A list with no heading.");
    }

    private static Optional<String> reasonIn(String file, String id, String model, String backend) {
        return AcceptedFindings.read(FROZEN.resolve(file), file)
                .reasonFor(model, new Concern(id, Severity.BLOCKED, backend, "", List.of(), List.of()));
    }
}
