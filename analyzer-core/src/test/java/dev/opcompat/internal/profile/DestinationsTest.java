package dev.opcompat.internal.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import java.util.List;
import org.junit.jupiter.api.Test;

class DestinationsTest {
    @Test
    void aLongListIsGroupedInTheOrderOfFirstMention() {
        List<String> ids = List.of("tensorrt@2.15", "executorch@1.6", "acme-npu", "xla@2.9", "onnx@2.16+opset23");

        assertThat(Destinations.grouped(ids))
                .containsExactly(
                        entry("Servers and desktops", List.of("tensorrt@2.15", "xla@2.9")),
                        entry("Phones and devices", List.of("executorch@1.6")),
                        entry("Your profiles", List.of("acme-npu")),
                        entry("Formats", List.of("onnx@2.16+opset23")));
    }

    @Test
    void aShortListKeepsItsOrder() {
        List<String> ids = List.of("tensorrt@2.15", "executorch@1.6", "xla@2.9");

        assertThat(Destinations.grouped(ids)).containsExactly(entry("", ids));
    }

    @Test
    void everyBundledBackendHasOne() {
        assertThat(Destinations.grouped(BundledProfiles.ids())).doesNotContainKey("Your profiles");
    }
}
