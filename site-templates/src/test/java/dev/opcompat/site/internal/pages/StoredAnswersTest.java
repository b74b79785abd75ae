package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class StoredAnswersTest {
    @Test
    void theyAreWhatTheProfilesSay() {
        Opcompat opcompat = Opcompat.create().withBackends(List.of("executorch", "onnx"));
        Set<Operator> also = Set.of(Operator.parse("acme.soft_clip"), Operator.parse("aten.relu"));

        List<Explanation> stored = StoredAnswers.explainAll(opcompat.backends(), also, opcompat);

        assertThat(opcompat.backends())
                .allMatch(backend -> StoredAnswers.read(backend).isPresent());
        List<Explanation> explained = opcompat.explainAll(also);
        assertThat(stored.size()).isEqualTo(explained.size());
        assertThat(explained.stream()
                        .filter(Predicate.not(Set.copyOf(stored)::contains))
                        .map(Explanation::operator))
                .isEmpty();
    }

    @Test
    void soAreTheStoredCoverages() {
        Opcompat opcompat = Opcompat.create().withBackends(List.of("executorch", "onnx"));
        Opcompat withNeither = Opcompat.create().withBackends(List.of("xla"));

        assertThat(StoredAnswers.coverages(opcompat.backends(), withNeither))
                .containsExactlyInAnyOrderElementsOf(BackendsPage.OPSETS.stream()
                        .flatMap(opset -> opcompat.coverage(opset).stream())
                        .toList());
    }

    @Test
    void theyDoNotStandInForAnotherRevisionOfAProfile() {
        Backend onnx =
                Opcompat.create().withBackends(List.of("onnx")).backends().get(0);
        Backend edited = new Backend(onnx.id(), onnx.title(), "edited", true, true, List.of(), "", Map.of());

        assertThat(StoredAnswers.read(edited)).isEmpty();
    }
}
