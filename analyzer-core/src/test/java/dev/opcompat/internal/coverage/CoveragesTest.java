package dev.opcompat.internal.coverage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.opcompat.Opcompat;
import dev.opcompat.OpcompatException;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Coverage.Entry;
import dev.opcompat.report.Coverage.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CoveragesTest {
    private static final String TENSORRT = "tensorrt@2.13";

    @TempDir
    Path folder;

    @Test
    void coreAtenHasTheCountsOfTorchTensorRtsOwnTool() {
        Coverage coverage = coverage("aten", TENSORRT).get(0);
        assertThat(Arrays.stream(Status.values()).map(coverage::count)).containsExactly(156, 0, 27, 10);
    }

    @Test
    void aUsersListTakesAnySpellingAndShowsWhatTheStatusHides() throws IOException {
        Files.writeString(folder.resolve("ops.txt"), """
                # ours
                torch.ops.aten.relu.default, aten::lgamma.default
                aten.linalg_cholesky.default  # lowered to an operator with no converter
                aten._cdist_forward.default
                aten.relu.default
                """);
        assertThat(coverage("ops.txt", TENSORRT).get(0).operators())
                .extracting(entry -> entry.operator().name(), Entry::status, Entry::hasCaveat)
                .containsExactly(
                        tuple("_cdist_forward", Status.CONVERTED, true),
                        tuple("lgamma", Status.FALLBACK, false),
                        tuple("linalg_cholesky", Status.LOWERED, true),
                        tuple("relu", Status.CONVERTED, false));
    }

    @Test
    void aProfilesOwnConvertersShowUpInAComparison() throws IOException {
        Files.writeString(folder.resolve("ours.yaml"), """
                extends: tensorrt@2.13
                supported:
                  - {operator: aten.lgamma.default, legacy: true}
                  - aten.linalg_cholesky.default
                """);
        Files.writeString(folder.resolve("ops.txt"), "relu.default lgamma.default linalg_cholesky.default");
        assertThat(Coverages.differences(coverage("ops.txt", TENSORRT, "ours.yaml")))
                .extracting(
                        entries -> entries.get(0).status(),
                        entries -> entries.get(1).status())
                .containsExactly(
                        tuple(Status.FALLBACK, Status.LEGACY_CONVERTED), tuple(Status.LOWERED, Status.CONVERTED));
    }

    @Test
    void badSetsAreRefusedWithTheirCause() throws IOException {
        Files.writeString(folder.resolve("typo.txt"), "aten.relu\naten.rellu\n");
        Files.writeString(folder.resolve("empty.txt"), "# nothing\n");
        assertThatThrownBy(() -> coverage("typo.txt", TENSORRT))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContainingAll("typo.txt:2", "aten.rellu");
        assertThatThrownBy(() -> coverage("empty.txt", TENSORRT)).hasMessageContaining("lists no operator");
        assertThatThrownBy(() -> coverage("prim", TENSORRT)).hasMessageContainingAll("'prim'", "Did you mean");
    }

    private List<Coverage> coverage(String opset, String... backends) {
        return Opcompat.create()
                .withBaseFolder(folder)
                .withBackends(List.of(backends))
                .coverage(opset);
    }
}
