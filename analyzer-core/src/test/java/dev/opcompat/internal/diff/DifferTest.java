package dev.opcompat.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.Fixtures;
import dev.opcompat.Operator;
import dev.opcompat.internal.facts.Facts;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifferTest {
    @Test
    void comparesTwoProgramsWhateverTheirNames() {
        Comparison comparison = Differ.compare(report("a", "torch-2.6/multi_output"), report("b", "multi_output"));

        ProgramDiff diff = comparison.pairs().get(0);
        assertThat(diff.onlyInBefore()).containsExactly(Operator.parse("aten.var_mean.correction"));
        assertThat(diff.onlyInAfter()).isEmpty();
        assertThat(diff.changedCounts())
                .containsExactly(
                        new ProgramDiff.CountChange(Operator.parse("aten.split.Tensor"), 1, 2),
                        new ProgramDiff.CountChange(Operator.GETITEM, 7, 6));
    }

    @Test
    void pairsSeveralByName() {
        Comparison comparison =
                Differ.compare(report("kept", "convnet", "gone", "cond"), report("new", "cond", "kept", "cond"));

        assertThat(comparison.added()).extracting(Snapshot::name).containsExactly("new");
        assertThat(comparison.removed()).extracting(Snapshot::name).containsExactly("gone");
        assertThat(comparison.pairs().get(0).onlyInAfter()).contains(Operator.parse("aten.digamma"));
    }

    private static Report report(String... namesAndFixtures) {
        List<ProgramReport> programs = new ArrayList<>();
        for (int i = 0; i < namesAndFixtures.length; i += 2) {
            programs.add(Facts.of(Fixtures.program(namesAndFixtures[i + 1]), "file", namesAndFixtures[i]));
        }
        return new Report(programs, List.of());
    }
}
