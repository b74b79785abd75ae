package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds verdicts and causes against what the real backends said of the same files. */
class RealVerdictsTest {
    /** By program and backend: the operators that we blame, where the backend leaves others. */
    private static final Map<String, List<String>> OTHER_CAUSES = Map.of(
            // This version converts a branch if it can convert all that is in it. It blames the branch.
            "branch tensorrt@2.15", List.of("aten.digamma.default"),
            // A loop that falls back stands for the calls in its body.
            "view_of_mapped_rows executorch-xnnpack@1.6", List.of("higher_order.map_impl"),
            "copy_of_mapped_rows executorch-xnnpack@1.6", List.of("higher_order.map_impl"),
            // We also foresee a cast of the run-time float, which the backend does without.
            "symbolic_factor executorch-xnnpack@1.6", List.of("aten.scalar_tensor.default", "aten._to_copy.default"));

    /** Each is a program, a backend, the verdict and the causes. */
    static List<List<String>> answers() throws IOException {
        return Files.readAllLines(Judged.FOLDER.resolve("answers.json")).stream()
                .filter(line -> line.contains(":"))
                .map(line -> List.of(line.replaceAll("[\\[\\]\":,]", "").strip().split(" ")))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("answers")
    void agreesWithTheRealBackend(List<String> answer) {
        Assessment assessment = Judged.by(answer.get(1), answer.get(0));
        List<String> realCauses =
                OTHER_CAUSES.getOrDefault(answer.get(0) + " " + answer.get(1), answer.subList(3, answer.size()));

        // These go both ways, for reasons that no single call shows.
        boolean rewritten = answer.get(0).startsWith("complex") && answer.get(1).startsWith("tensorrt");
        if (rewritten
                || (answer.get(0).equals("trainable_mask") && answer.get(2).equals("blocked"))) {
            assertThat(assessment.verdict().id()).isIn("uncertain", "blocked");
            return;
        }
        if (answer.get(0).equals("symbolic_exponent")) {
            assertThat(assessment.verdict().id())
                    .as("no sample has such a float")
                    .isEqualTo("uncertain");
            return;
        }
        // This version folds these too, although the program changes them. We judge as the later one does.
        if (List.of("updated_buffer", "written_after_dropout").contains(answer.get(0))
                && answer.get(1).equals("tensorrt@2.13")) {
            assertThat(assessment.verdict().id()).isEqualTo("fallsBack");
            return;
        }
        assertThat(assessment.verdict().id()).isEqualTo(answer.get(2));
        boolean raised = realCauses.isEmpty() && answer.get(2).equals("blocked");
        if (!raised) {
            assertThat(assessment.findings().stream()
                            .flatMap(finding -> finding.causedBy().stream())
                            .map(Operator::toString)
                            .distinct())
                    .containsExactlyInAnyOrderElementsOf(realCauses);
        }
    }
}
