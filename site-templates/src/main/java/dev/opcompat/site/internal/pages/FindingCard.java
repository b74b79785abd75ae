package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.charts.Picture;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The findings of one or more backends on the same calls: what is wrong, what to do, where, and through which lowerings.
 * Its effects, reasons, remedies and lowerings tell which backends each thing holds for. The components before them say
 * the same more simply.
 *
 * @param id the anchor of its worst finding, which stays the same from run to run
 * @param findingId what a file of accepted findings calls that one
 * @param summary the kind, if all have the same, and the number of calls
 * @param open whether it starts unfolded
 * @param reason all of them; if there are several, each after the names of its backends
 * @param chains each from the saved operator to a failing one
 * @param morePlaces a sentence; empty if every place is shown
 * @param advice each after the names of its backends, unless it holds for all
 * @param recipe the code of those that the advice names, folded
 * @param subject the operator, or words for a finding that is about no call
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
        List<Block> recipe,
        List<Effect> effects,
        List<Reason> reasons,
        List<Remedy> remedies,
        List<Lowering> lowerings,
        Line subject) {

    /**
     * Where calls come from.
     *
     * @param where the file and line, the module and the number of calls
     * @param code the text of the line; may be empty
     */
    public record Place(Line where, String code) {}

    /**
     * The backends that a part of the card holds for.
     *
     * @param names for people to read
     * @param tokens as in anchors, with a space between them; empty for a warning that holds on every backend
     * @param all whether they are all that the card is about
     */
    public record Backends(String names, String tokens, boolean all) {}

    /** What the calls do to the program on some backends. A backend stands once, under its worst. */
    public record Effect(Severity severity, Backends on) {}

    /**
     * Why some backends refuse the calls.
     *
     * @param id the anchor of the first one's finding
     * @param summary its severity, its kind and, for a fallback, its share of the work
     */
    public record Reason(String id, String findingId, Severity severity, Backends on, String summary, Line text) {}

    /**
     * One thing to do.
     *
     * @param recipe the code of the recipe that it names, folded; empty if it names none
     */
    public record Remedy(Backends on, Line text, List<Block> recipe) {}

    /**
     * What some backends make of the first of the calls.
     *
     * @param picture null if the report has no excerpt for it
     */
    public record Lowering(Backends on, @Nullable Picture picture, List<List<Link>> chains) {}
}
