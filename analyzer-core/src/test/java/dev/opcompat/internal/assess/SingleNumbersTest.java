package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Fixtures;
import dev.opcompat.report.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** PyTorch reduces a single number along a dimension. ExecuTorch fails to run each of these calls but the last. */
class SingleNumbersTest {
    private static final String PROGRAM = """
            {"graph_module":{"graph":{"inputs":[%1$s],"outputs":[%2$s],
            "nodes":[{"target":"torch.ops.aten.%3$s","inputs":[{"name":"self","arg":%1$s},%4$s],"outputs":[%2$s]}],
            "tensor_values":{"x":%5$s,"y":%5$s}},
            "signature":{"input_specs":[{"user_input":{"arg":%1$s}}],"output_specs":[{"user_output":{"arg":%2$s}}]},
            "module_call_graph":[]},"range_constraints":{},"schema_version":{"major":8,"minor":15}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            executorch         | sum.dim_IntList            | {"as_ints":[0]}  | BLOCKED
            executorch         | linalg_vector_norm.default | {"as_ints":[-1]} | UNCERTAIN
            executorch-xnnpack | softmax.int                | {"as_int":-1}    | BLOCKED
            executorch         | softmax.int                | {"as_int":-1}    | RUNS
            """)
    void isNoFalsePass(String backend, String operator, String dim, Verdict verdict, @TempDir Path folder)
            throws IOException {
        String program = PROGRAM.formatted(
                "{\"as_tensor\":{\"name\":\"x\"}}",
                "{\"as_tensor\":{\"name\":\"y\"}}",
                operator,
                "{\"name\":\"dim\",\"arg\":" + dim + "}",
                "{\"dtype\":7,\"sizes\":[],\"strides\":[],\"layout\":7,\"device\":{\"type\":\"cpu\"}}");
        Path file = Fixtures.archive(folder.resolve("m.pt2"), Map.of("m/models/model.json", program));

        assertThat(Judged.report(backend, file).backends().get(0).verdict()).isEqualTo(verdict);
    }
}
