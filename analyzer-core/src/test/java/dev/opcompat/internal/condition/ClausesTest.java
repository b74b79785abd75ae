package dev.opcompat.internal.condition;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClausesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            dtype(bias) not in [None, 'int32', 'int64'] | bias has a dtype other than int32 or int64 | the dtype of bias, if it has one, is int32 or int64
            dtype(inputs) not in [None] | its first input is a tensor | its first input is not a tensor
            dtype(outputs[1]) == 'int64' | the dtype of its second result is int64 | the dtype of its second result is not int64
            0 in shape(inputs) | its first input is empty | its first input is not empty
            min(shapes(inputs)) == 0 | one of its inputs is empty | none of its inputs is empty
            max(ranks(inputs)) > 8 | one of its inputs has more than 8 dimensions | each of its inputs has at most 8 dimensions
            groups % 2 == 1 | groups is odd | groups is even
            groups % 3 == 1 | groups modulo 3 is 1 | groups modulo 3 is not 1
            n == size(self, -1) | n equals the last size of its input | n differs from the last size of its input
            strided(self) | its input is not contiguous | its input is contiguous
            constant(weight) | weight is stored in the model | weight is computed at run time
            """)
    void saysAConditionAndItsOppositeAsPeopleWould(String condition, String words, String opposite) {
        assertThat(Condition.recorded(condition).inWords()).isEqualTo(words);
        assertThat(Condition.recorded("not (" + condition + ")").inWords()).isEqualTo(opposite);
    }
}
