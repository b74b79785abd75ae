package dev.opcompat.site;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A backend that was never run must not be said to run a model. */
class ConvertedOnlyTest {
    private static final String LABEL = "converts (not run)";
    private static final Path MODEL = Path.of("../analyzer-core/src/test/resources/shipped/float16_mlp.pt2");

    private final Opcompat opcompat = Opcompat.create().withBackends(List.of("coreml", "openvino"));
    private final Report report = opcompat.inspect(List.of(MODEL));

    @Test
    void theTerminalSaysSoOfThatBackendAlone() {
        assertThat(Format.TEXT
                        .renderBriefly(report)
                        .lines()
                        .map(line -> line.strip().replaceAll(" +", " ")))
                .contains("coreml@9.0 " + LABEL + " 0", "openvino@2026.5 runs 0")
                .anyMatch(line -> line.contains("converted and not run"));
    }

    @Test
    void everyPageAndBadgeWithItsVerdictSaysSo() {
        Map<String, String> files = SiteTest.texts(Site.of(report).withBackendPages(opcompat));

        assertThat(files.keySet())
                .filteredOn(name -> name.matches("index\\.\\w+|programs/.*|(backends|badges)/.*coreml.*"))
                .hasSizeGreaterThanOrEqualTo(7)
                .allSatisfy(name ->
                        assertThat(files.get(name).replace("\\", "")).as(name).contains(LABEL));
    }

    @Test
    void theTableOfManyBackendsIsGroupedByDestination() {
        assertThat(Format.TEXT.renderBriefly(Opcompat.create().inspect(List.of(MODEL))))
                .containsSubsequence(
                        "Formats", "onnx@", "Servers and desktops", "openvino@", "Phones and devices", "coreml@");
    }
}
