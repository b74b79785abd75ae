package dev.opcompat.site.internal.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Opcompat;
import dev.opcompat.Operator;
import dev.opcompat.report.Backend;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class OperatorRowsTest {
    @Test
    void storedRowsAreWhatTheProfilesSay() {
        Opcompat opcompat = Opcompat.create();
        List<Backend> backends =
                opcompat.backends().stream().filter(Backend::newest).toList();
        Set<Operator> linked = Set.of(Operator.parse("acme.soft_clip"), Operator.parse("aten.relu"));
        List<OperatorsPage.Row> explained =
                OperatorRows.rows(opcompat.explainAll(linked), backends, BackendLabel::nameIn);

        List<OperatorsPage.Row> rows = OperatorRows.of(backends, linked, opcompat, BackendLabel::nameIn);

        assertThat(OperatorRows.stored(backends).size()).isEqualTo(explained.size() - 1);
        assertThat(rows.size()).isEqualTo(explained.size());
        assertThat(explained.stream().filter(Predicate.not(Set.copyOf(rows)::contains)))
                .isEmpty();
    }

    @Test
    void theyDoNotStandInForAnotherRevisionOfAProfile() {
        List<Backend> backends = Opcompat.create().backends().stream()
                .filter(Backend::newest)
                .map(each ->
                        new Backend(each.id(), each.title(), "edited", true, each.blocks(), List.of(), "", Map.of()))
                .toList();

        assertThat(OperatorRows.stored(backends).size()).isZero();
    }
}
