package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Finding;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Html;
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

    private Line title() {
        return VerdictContent.severity(finding.severity()).text(" ").code(finding.operator());
    }

    private String subtitle() {
        return finding.kind().title() + " · " + Numbers.counted(finding.calls(), "call");
    }

    private Line reason() {
        return Line.of(finding.reason());
    }

    private List<Line> advice() {
        return finding.advice().stream().map(Line::of).toList();
    }

    /** Empty if every place is shown. */
    private String morePlaces() {
        int more = finding.occurrences().size() - places.size();
        return more == 0 ? "" : "And " + Numbers.counted(more, "more place") + ", listed in report.json.";
    }

    @Override
    public void draw(Html out) {
        out.add(
                        "<details class=\"finding {}\" id=\"{}\"{}>\n",
                        finding.severity().id(),
                        id,
                        open ? " open" : "")
                .add("<summary><span>{}</span> <small>{}</small></summary>\n", title(), subtitle())
                .add("<p>{}</p>\n<dl>\n", reason());
        if (!chains.isEmpty()) {
            drawChains(out);
        }
        if (!places.isEmpty()) {
            drawPlaces(out);
        }
        if (!finding.advice().isEmpty()) {
            out.add("<dt>What to do</dt>\n<dd>");
            advice().forEach(advice -> out.add("<p>{}</p>", advice));
            out.add("</dd>\n");
        }
        out.add(
                        "</dl>\n<p class=\"permalink\"><a href=\"#{}\" title=\"Link to this finding\">{}</a></p>\n",
                        id,
                        Line.of(finding.id()))
                .add("</details>\n");
    }

    private void drawChains(Html out) {
        out.add("<dt>Lowering</dt>\n<dd>");
        for (List<Line> chain : chains) {
            out.add("<ol class=\"chain\">");
            chain.forEach(step -> out.add("<li>{}</li>", step));
            out.add("</ol>");
        }
        out.add("</dd>\n");
    }

    private void drawPlaces(Html out) {
        out.add("<dt>Where</dt>\n<dd>");
        for (Place place : places) {
            out.add("<div class=\"place\"><p>{}</p>", place.where());
            if (!place.code().spans().isEmpty()) {
                out.add("<pre>{}</pre>", place.code());
            }
            out.add("</div>");
        }
        if (!morePlaces().isEmpty()) {
            out.add("<p>{}</p>", morePlaces());
        }
        out.add("</dd>\n");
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
