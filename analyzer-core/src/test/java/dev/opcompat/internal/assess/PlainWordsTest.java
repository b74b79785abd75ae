package dev.opcompat.internal.assess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Severity;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlainWordsTest {
    /** A call of one of the language's functions, or one of its own spellings. A backend's quoted error has neither. */
    private static final Pattern SYNTAX = Pattern.compile(
            "(?<![\\w.])(kind|dtypes?|shapes?|ranks?|size|numel|mixed|dynamic|complex|floating|constants?|trainable"
                    + "|channels_last|used|from_data|divides|symbols)\\([\\w\\[]|\\b[Ww]hen (not )?\\(| not in \\[|1e999"
                    + "|[Ww]hen written|with_effects");

    private static final Pattern NAMES_ANOTHER_BACKEND =
            Pattern.compile("^[\\w-]+@[\\d.]+(, [^ ]+)*( and [^ ]+)? takes? it\\.$");

    private static List<Finding> findings;

    @BeforeAll
    static void judgeEveryTestProgram() {
        findings =
                Opcompat.create()
                        .search(List.of(Path.of("src/test/resources"), Path.of("../examples/src")))
                        .programs()
                        .stream()
                        .flatMap(program -> program.backends().stream())
                        .flatMap(assessment -> assessment.findings().stream())
                        .toList();
        assertThat(findings).hasSizeGreaterThan(300);
    }

    @Test
    void noFindingHasConditionSyntax() {
        assertThat(findings.stream()
                        .flatMap(finding -> Stream.concat(Stream.of(finding.reason()), finding.advice().stream())))
                .filteredOn(SYNTAX.asPredicate())
                .isEmpty();
    }

    @Test
    void everyBlockerHasSomethingToDoOnItsOwnBackend() {
        assertThat(findings)
                .filteredOn(finding -> finding.severity() == Severity.BLOCKED)
                .filteredOn(finding -> finding.advice().isEmpty()
                        || NAMES_ANOTHER_BACKEND
                                .matcher(finding.advice().get(0))
                                .find())
                .extracting(Finding::id)
                .isEmpty();
        assertThat(findings.stream().flatMap(finding -> finding.advice().stream()))
                .noneMatch(advice -> advice.matches("(.* )?(xla|core-aten)@\\S+ .*takes? it\\."));
    }

    @Test
    void everyRecordedConditionCanBeSaid() {
        assertThat(Opcompat.create().explainAll(List.of()).stream()
                        .flatMap(explanation -> explanation.backends().stream())
                        .flatMap(on -> on.limits().stream())
                        .map(Explanation.Limit::when)
                        .filter(when -> !when.isEmpty())
                        .distinct()
                        .map(when -> Condition.recorded(when).inWords()))
                .hasSizeGreaterThan(100)
                .filteredOn(Pattern.compile("[()=%*']| [<>] |1e999").asPredicate())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            not (not used(0))                                | its first result is used
            ord != 1e999                                     | ord is not infinity
            written                                          | the program writes into its result
            not (rank(self) == 4 and keepdim)                | its input does not have 4 dimensions or keepdim is False
            dtype(self) not in ['float16', 'float32']        | the dtype of its input is not float16 or float32
            dynamic(size(query, -1))                         | the last size of query is dynamic
            not divides(output_size, shape(self))            | output_size does not divide the shape of its input evenly
            channels_last(self) != channels_last(other)      | only one of its input and its second operand is channels-last
            kind(bias) == 'none' and (groups > 1 or not a)   | bias is None, and either groups is more than 1 or a is False
            """)
    void saysAConditionInWords(String formula, String words) {
        assertThat(Condition.parse(formula).inWords()).isEqualTo(words);
    }

    @Test
    void aReasonSaysWhichCallsFailAndWhatThisOneHas() {
        assertThat(Judged.by("onnx", "uneven_pooling").findings().get(0).reason())
                .contains("the shape of its input evenly", "output_size is [4, 4]");
    }

    @ParameterizedTest
    @CsvSource({
        "F.interpolate, aten.upsample_bilinear2d.vec",
        "torch.nn.functional.grid_sample, aten.grid_sampler.default",
        "torch.cummax, aten.cummax.default",
        "nn.LayerNorm, aten.layer_norm.default",
        "LayerNorm, aten.layer_norm.default",
        "Tensor.view, aten.view.default",
        "torch.linalg.inv, aten.linalg_inv.default",
    })
    void explainsTheNamesThatPeopleWrite(String name, String operator) {
        assertThat(Opcompat.create().withBackends(List.of("onnx")).explain(name))
                .extracting(Explanation::operator)
                .contains(Operator.parse(operator));
    }

    @Test
    void anUnknownNameIsCalledUnknown() {
        assertThatThrownBy(() -> Opcompat.create().withBackends(List.of("onnx")).explain("F.interpolat"))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll("not among the recorded names", "torch.nn.functional.interpolate");
    }
}
