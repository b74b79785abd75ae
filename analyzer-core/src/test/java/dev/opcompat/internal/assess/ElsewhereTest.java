package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Fixtures;
import dev.opcompat.Opcompat;
import dev.opcompat.report.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large program takes short cuts to its advice and its fixes, which must change neither. */
class ElsewhereTest {
    private static final String TYPE = """
            {"dtype":7,"sizes":[{"as_int":4}],"strides":[{"as_int":1}],"layout":7,"device":{"type":"cpu"}}""";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"lgamma", "digamma", "erfinv"})
    void aLongProgramGetsTheAdviceOfAShortOne(String operator) throws IOException {
        Finding ofShort = onlyFinding(operator, 20);
        Finding ofLong = onlyFinding(operator, 2_000);

        assertThat(ofLong.calls()).isEqualTo(200);
        assertThat(ofLong.advice())
                .isEqualTo(ofShort.advice())
                .anyMatch(each -> each.startsWith("Run 'opcompat fix'."));
    }

    private Finding onlyFinding(String operator, int calls) throws IOException {
        List<Finding> findings = Opcompat.create()
                .withBackends(List.of("onnx"))
                .inspect(List.of(chain(operator, calls)))
                .programs()
                .get(0)
                .backends()
                .get(0)
                .findings();
        assertThat(findings).hasSize(1);
        return findings.get(0);
    }

    /** Every tenth call is of the operator. */
    private Path chain(String operator, int calls) throws IOException {
        String nodes = IntStream.range(0, calls)
                .mapToObj(at -> """
                        {"target":"torch.ops.aten.%s.default","inputs":[{"name":"self","arg":%s}],"outputs":[%s]}""".formatted(at % 10 == 3 ? operator : "tanh", value(at), value(at + 1)))
                .collect(Collectors.joining(","));
        String types = IntStream.rangeClosed(0, calls)
                .mapToObj(at -> "\"v" + at + "\":" + TYPE)
                .collect(Collectors.joining(","));
        String program = """
                {"graph_module":{"graph":{"inputs":[%1$s],"outputs":[%2$s],"nodes":[%3$s],"tensor_values":{%4$s}},
                "signature":{"input_specs":[{"user_input":{"arg":%1$s}}],"output_specs":[{"user_output":{"arg":%2$s}}]},
                "module_call_graph":[]},"range_constraints":{},"schema_version":{"major":8,"minor":15}}""".formatted(value(0), value(calls), nodes, types);
        return Fixtures.archive(folder.resolve(calls + ".pt2"), Map.of("chain/models/model.json", program));
    }

    private static String value(int number) {
        return "{\"as_tensor\":{\"name\":\"v" + number + "\"}}";
    }
}
