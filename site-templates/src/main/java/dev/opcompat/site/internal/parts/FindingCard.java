package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Finding;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;

/**
 * One finding: why, through which lowerings, where, and what to do.
 *
 * @param id its anchor, which stays the same from run to run
 * @param open whether it starts unfolded
 * @param chains each from the saved operator to a failing one, an operator a line
 * @param places the first of its places
 */
public record FindingCard(String id, Finding finding, boolean open, List<List<Line>> chains, List<Place> places)
        implements Part {
    public FindingCard {
        chains = List.copyOf(chains);
        places = List.copyOf(places);
    }

    /**
     * Where calls come from.
     *
     * @param where the file and line, the module and the number of calls
     * @param code the text of the line; may be empty
     */
    public record Place(Line where, Line code) {}

    public Line title() {
        String severity = finding.severity().id();
        return Line.EMPTY.status(severity, severity).text(" ").code(finding.operator());
    }

    public String subtitle() {
        return finding.kind().title() + " · " + Numbers.counted(finding.count(), "call");
    }

    public Line reason() {
        return Line.of(finding.reason());
    }

    public List<Line> advice() {
        return finding.advice().stream().map(Line::of).toList();
    }

    /** Empty if every place is shown. */
    public String morePlaces() {
        int more = finding.occurrences().size() - places.size();
        return more == 0 ? "" : "And " + Numbers.counted(more, "more place") + ", listed in report.json.";
    }

    @Override
    public String template() {
        return "finding";
    }

    @Override
    public String markdown() {
        List<Line> items = new ArrayList<>();
        chains.forEach(chain -> items.add(Line.of("Lowering: ").plus(Line.join(chain, " → "))));
        for (Place place : places) {
            Line where = Line.of("At ").plus(place.where());
            items.add(place.code().spans().isEmpty() ? where : where.text(": ").plus(place.code()));
        }
        if (!morePlaces().isEmpty()) {
            items.add(Line.of(morePlaces()));
        }
        items.addAll(advice());
        return Markdown.anchor(id)
                + Markdown.of(
                        new Block.Heading(4, title().text(": " + subtitle())),
                        new Block.Paragraph(reason()),
                        new Block.Bullets(items));
    }
}
