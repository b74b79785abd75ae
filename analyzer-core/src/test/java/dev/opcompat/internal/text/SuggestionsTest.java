package dev.opcompat.internal.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SuggestionsTest {
    private static final List<String> NAMES = List.of("supported", "cpp_namespace", "relu", "gelu", "selu", "mm");

    @Test
    void suggestsOnlyCloseNames() {
        assertThat(Suggestions.didYouMean("suported", NAMES)).isEqualTo(" Did you mean 'supported'?");
        assertThat(Suggestions.didYouMean("celu", NAMES)).isEqualTo(" Did you mean 'gelu', 'relu' or 'selu'?");
        assertThat(Suggestions.closest("cppNamespace", NAMES)).containsExactly("cpp_namespace");
        assertThat(Suggestions.closest("rleu", NAMES)).containsExactly("relu");
        assertThat(Suggestions.didYouMean("frobnicate", NAMES)).isEmpty();
    }

    @Test
    void quotingShowsWhatTheEyeCannotSee() {
        assertThat(Problems.quote("a\u00a0b\nc")).isEqualTo("'a\\u00a0b\\u000ac'");
        assertThat(Problems.quote("x".repeat(500))).hasSizeLessThan(130).endsWith("...'");
    }
}
