package dev.opcompat.internal.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTextTest {
    @Test
    void readsAmountsAsPeopleWriteThem() {
        assertThat(PolicyText.count("1.5B", "parameters")).isEqualTo(1_500_000_000L);
        assertThat(PolicyText.count("11,689,512", "parameters")).isEqualTo(11_689_512);
        assertThat(PolicyText.bytes("100 MB")).isEqualTo(100_000_000);
        assertThat(PolicyText.bytes("1.5gib")).isEqualTo(1_610_612_736L);
        assertThat(PolicyText.share("95%")).isEqualTo(PolicyText.share("0.95")).isEqualTo(0.95);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1", "1,5MB", "100M", "1e30"})
    void refusesASizeThatIsUnclear(String typed) {
        assertThatThrownBy(() -> PolicyText.bytes(typed)).hasMessageContaining("is not a size");
    }

    @ParameterizedTest
    @CsvSource({
        "no-converter, true",
        "No-Converter:aten::add, true",
        "no-converter: torch.ops.aten.add.Tensor, true",
        "no-converter:add.Tensor, true",
        "no-converter:aten.add.default, false",
        "no-converter:aten.ad, false",
        "unrecorded:aten.add.Tensor, false"
    })
    void selectsAFindingInAnySpelling(String typed, boolean matches) {
        assertThat(Selector.parse(typed).matches("no-converter:aten.add.Tensor"))
                .isEqualTo(matches);
    }
}
