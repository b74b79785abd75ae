package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Backend;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BundledFactsTest {
    @Test
    void operatorsAreWhatTheProfilesSay() {
        Opcompat opcompat = Opcompat.create().withBackends(List.of("executorch", "onnx"));
        List<Backend> backends = opcompat.backends();
        List<String> ids = backends.stream().map(Backend::id).toList();
        Set<Operator> linked = Set.of(Operator.parse("acme.soft_clip"), Operator.parse("aten.relu"));
        List<OperatorFacts> explained = opcompat.explainAll(linked).stream()
                .map(explanation -> OperatorFacts.of(explanation, ids))
                .toList();

        assertThat(BundledFacts.operators(backends)).isPresent();
        List<OperatorFacts> facts = OperatorsPage.facts(linked, backends, opcompat);
        assertThat(facts).hasSameSizeAs(explained);
        assertThat(Set.copyOf(facts).equals(Set.copyOf(explained))).isTrue();
    }

    @Test
    void coveragesAreWhatTheProfilesSay() {
        Opcompat opcompat = Opcompat.create().withBackends(List.of("xla", "tensorrt"));

        assertThat(BundledFacts.coverages(opcompat.backends()).orElseThrow()).containsAll(CoverageFacts.of(opcompat));
    }

    @Test
    void doNotStandInForAChangedProfile(@TempDir Path folder) throws IOException {
        Path profile = Files.writeString(folder.resolve("mine.yaml"), "extends: onnx\nsupported: [aten.cummax]\n");
        Opcompat opcompat = Opcompat.create().withBackends(List.of("xla", profile.toString()));

        assertThat(BundledFacts.operators(opcompat.backends())).isEmpty();
        assertThat(BundledFacts.coverages(opcompat.backends())).isEmpty();
    }
}
