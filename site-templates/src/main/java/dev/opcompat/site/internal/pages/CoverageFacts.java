package dev.opcompat.site.internal.pages;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Explanation.Support;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.parts.Drawn;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the pages say of one backend against one operator set, whatever the models.
 *
 * @param byStatus how many operators have each {@link Coverage.Status}, in its order
 * @param bySupport the same for each {@link Support}
 */
record CoverageFacts(String backend, String opset, List<Integer> byStatus, List<Integer> bySupport, Drawn details) {
    /** The operator sets that the pages measure. */
    static final List<String> OPSETS = List.of("aten", "prims", "python");

    /** Of each of the instance's backends, set by set. */
    static List<CoverageFacts> of(Opcompat opcompat) {
        return OPSETS.stream()
                .flatMap(opset -> opcompat.coverage(opset).stream())
                .map(CoverageFacts::of)
                .toList();
    }

    private static CoverageFacts of(Coverage coverage) {
        List<Support> supports =
                coverage.operators().stream().map(Coverage.Entry::support).toList();
        String summary = "All " + Numbers.counted(supports.size(), "operator") + ", with their conditions";
        return new CoverageFacts(
                coverage.backend(),
                coverage.opset(),
                CoverageContent.countsByStatus(coverage),
                Stream.of(Support.values())
                        .map(support -> Collections.frequency(supports, support))
                        .toList(),
                Drawn.of(new Block.Folded(summary, CoverageContent.details(coverage, 3))));
    }

    int count(Coverage.Status status) {
        return byStatus.get(List.of(Coverage.Status.values()).indexOf(status));
    }

    int count(Support support) {
        return bySupport.get(List.of(Support.values()).indexOf(support));
    }

    int size() {
        int size = 0;
        for (int count : byStatus) {
            size += count;
        }
        return size;
    }
}
