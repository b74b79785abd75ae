package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Finding;
import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.Places;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/**
 * One finding: why, through which lowerings, where, and what to do.
 *
 * @param id its anchor, which stays the same from run to run
 * @param findingId what a file of accepted findings calls it
 * @param summary its kind and the number of calls
 * @param open whether it starts unfolded
 * @param chains each from the saved operator to a failing one
 * @param morePlaces a sentence; empty if every place is shown
 * @param recipe its code, folded; empty if the advice names none
 */
public record FindingCard(
        String id,
        String findingId,
        Severity severity,
        String operator,
        String summary,
        boolean open,
        String reason,
        List<List<Link>> chains,
        List<Place> places,
        String morePlaces,
        List<String> advice,
        List<Block> recipe) {
    /** The JSON has every place; a page shows enough to find the code. */
    private static final int MOST_PLACES = 10;

    /**
     * Where calls come from.
     *
     * @param where the file and line, the module and the number of calls
     * @param code the text of the line; may be empty
     */
    public record Place(Line where, String code) {}

    static FindingCard of(Finding finding, String id, boolean open, Links links, SourceLinks sources) {
        int more = finding.occurrences().size() - MOST_PLACES;
        return new FindingCard(
                id,
                finding.id(),
                finding.severity(),
                finding.operator().toString(),
                finding.kind().title() + " · " + VerdictContent.extent(finding),
                open,
                finding.reason(),
                finding.chains().stream()
                        .filter(chain -> chain.size() > 1)
                        .map(chain -> chain.stream().map(links::operator).toList())
                        .toList(),
                finding.occurrences().stream()
                        .limit(MOST_PLACES)
                        .map(place -> new Place(
                                Places.counted(place, sources::to),
                                Places.code(place).plain()))
                        .toList(),
                more > 0 ? "And " + Numbers.counted(more, "more place") + ", listed in report.json." : "",
                finding.advice(),
                VerdictContent.recipe(finding.recipe()));
    }
}
