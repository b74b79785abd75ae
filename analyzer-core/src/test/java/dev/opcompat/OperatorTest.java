package dev.opcompat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatorTest {
    @ParameterizedTest
    @CsvSource({
        "aten.add.Tensor, aten.add.Tensor",
        "torch.ops.aten.add.Tensor, aten.add.Tensor",
        "aten::add.Tensor, aten.add.Tensor",
        "exir_ops.edge.aten.add.Tensor, aten.add.Tensor",
        "aten::relu, aten.relu.default",
        "aten.relu, aten.relu.default",
        "' relu ', aten.relu.default",
        "_operator.getitem, operator.getitem",
        "torch.ops.higher_order.cond, higher_order.cond",
        "torch.sym_max, torch.sym_max",
        "math.trunc, math.trunc",
        "acme::soft_clip, acme.soft_clip.default",
    })
    void readsEverySpellingAndItsOwn(String spelling, String printed) {
        Operator operator = Operator.parse(spelling);

        assertThat(operator).hasToString(printed);
        assertThat(Operator.parse(printed)).isEqualTo(operator).hasSameHashCodeAs(operator);
    }

    @Test
    void printsEachDialect() {
        Operator relu = Operator.aten("relu");
        Operator add = Operator.aten("add.Tensor");

        assertThat(List.of(relu.torchgenName(), relu.schemaName(), relu.toString()))
                .containsExactly("relu", "aten::relu", "aten.relu.default");
        assertThat(List.of(add.torchgenName(), add.schemaName(), add.packetName()))
                .containsExactly("add.Tensor", "aten::add.Tensor", "aten.add");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "aten.", "aten..add", "a.b.c.d", "aten::add Tensor", "torch.ops.aten"})
    void refusesWhatIsNoOperator(String text) {
        assertThatThrownBy(() -> Operator.parse(text))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining("'" + text + "'");
    }

    @Test
    void sortsAsItsPrintedNameDoes() {
        List<String> parts = List.of("a", "a_", "a.b", "a-", "ab", "B");
        List<Operator> operators = parts.stream()
                .flatMap(namespace -> parts.stream()
                        .flatMap(name ->
                                Stream.of("", "b", "out").map(overload -> new Operator(namespace, name, overload))))
                .toList();

        assertThat(operators.stream().sorted().map(Operator::toString).toList()).isSorted();
    }
}
