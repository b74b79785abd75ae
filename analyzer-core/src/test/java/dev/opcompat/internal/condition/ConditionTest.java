package dev.opcompat.internal.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.program.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConditionTest {
    private static Call call() {
        Size batch = new Size.Symbolic("s0", 2L, Map.of());
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        arguments.put(
                "self",
                new TensorValue("float32", List.of(batch, 3L, 8L))
                        .placed(false, true)
                        .asTrainable());
        arguments.put("weight", new TensorValue("int8", List.of(4L)).placed(true, false));
        arguments.put("indices", Arrays.asList(null, new TensorValue("bool", List.of(3L))));
        arguments.put("size", List.of(2L, 4L));
        arguments.put("mode", "mean");
        arguments.put("flag", true);
        arguments.put("bias", null);
        arguments.put("length", batch);
        List<@Nullable Object> results =
                Arrays.asList(new TensorValue("complex64", List.of()), new TensorValue("int64", List.of(0L)));
        return new Call(arguments, Map.of("dim", -1L, "alpha", 0.5, "flag", false), results, 1, false);
    }

    static List<String> sharedLines() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/conditions.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("sharedLines")
    void agreesWithTheRecorder(String line) {
        Condition condition = Condition.parse(line.substring(line.indexOf(' ')));
        assertThat(condition.holds(call())).isEqualTo(line.startsWith("yes"));
        assertThat(condition.negated().holds(call())).isEqualTo(line.startsWith("no"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            true | complex(self) or dim == 0 and complex(other)
            true | (complex(self) or complex(other)) and dim == 0
            true | max(ranks([inputs, outputs])) > 8
            true | not (not complex(self))
            false | not complex(self)
            false | not (dim == 0 and complex(self))
            false | (complex(self) or dim == 0) and flag
            false | complex(self) == False
            true | channels_last(self) != channels_last(other)
            true | 'uint8' in dtypes(outputs) or dtype(self) in ['float64', 'int16']
            true | 0 in shape(inputs) or [0] in shapes(inputs) or min(shapes(inputs)) == 0 or numel(output) == 0
            true | dynamic(stride) or kind(groups) == 'symbolic' or p != 0 and train
            false | dtype(inputs) not in ['float32', 'float16']
            false | dynamic(size) or dynamic(inputs)
            false | rank(self) > 4
            false | numel(self) != 0
            false | not train
            false | dtype == None
            false | max(ranks(inputs)) > 2 and dim > 8
            """)
    void isRareOnlyIfNoUsualCallMeetsIt(boolean rare, String text) {
        assertThat(new UsualCalls(Set.of(UsualCalls.Trait.SCALARS)).neverMeet(Condition.parse(text)))
                .isEqualTo(rare);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | used(1)                  | not used(1)
            true  | rank(self) < 4           | rank(self) >= 4 and not complex(self)
            true  | dim == 0 and keepdim     | dim != 0 or not keepdim
            false | dim == 0 and keepdim     | dim != 0
            false | rank(self) < 4           | rank(self) > 4
            """)
    void twoConditionsMayLeaveNoUsualCall(boolean leaveNone, String one, String other) {
        assertThat(new UsualCalls(Set.of(UsualCalls.Trait.SCALARS))
                        .alwaysMeetOneOf(List.of(Condition.parse(one), Condition.parse(other))))
                .isEqualTo(leaveNone);
    }

    @Test
    void tellsWhichAlternativeHolds() {
        Condition condition = Condition.parse("rank(self) == 1 or (dim < 0 or bias) and flag or True");
        assertThat(condition.partThatHolds(call())).isEqualTo("(dim < 0 or bias) and flag");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "dim = 1|a comparison such as == at '= 1'",
                "dim ==|expected a value at its end",
                "dtpye(self) == 1|Did you mean 'dtype'?",
                "size(self) == 1|size takes two arguments",
                "mode == 'mean|a quote is not closed",
                "(dim == 1|expected ')'",
                "dim not 1|expected 'in'",
                "dim == 99999999999999999999|expected a number",
            })
    void namesAMistake(String text, String message) {
        assertThatThrownBy(() -> Condition.parse(text))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({"(", "not ", "-", "[", "1+", "size[0]+"})
    void refusesEndlessNesting(String opening) {
        assertThatThrownBy(() -> Condition.parse((opening + " ").repeat(50_000) + "1"))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining("nested more than");
    }

    @Test
    void anyTextIsRefusedOrGivesAnAnswer() {
        String[] words =
                "self size dim 0 -1 2.5 'a' None ( ) [ ] : , == < in not and or + % min( size( used( numel(".split(" ");
        Random random = new Random(1);
        int parsed = 0;
        for (int i = 0; i < 20_000; i++) {
            String text = random.ints(1 + random.nextInt(6), 0, words.length)
                    .mapToObj(index -> words[index])
                    .collect(Collectors.joining(" "));
            try {
                Condition condition = Condition.parse(text);
                assertThat(condition.negated().holds(call())).as(text).isNotEqualTo(condition.holds(call()));
                parsed++;
            } catch (OpcompatException e) {
                assertThat(e).hasMessageContaining("in the condition");
            }
        }
        assertThat(parsed).isGreaterThan(500);
    }
}
