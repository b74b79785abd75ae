package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import java.util.stream.Stream;

/** One program's verdict on each backend. */
public record VerdictCards(List<Card> cards) implements Part {
    public VerdictCards {
        cards = List.copyOf(cards);
    }

    /**
     * One backend.
     *
     * @param anchor what links to this verdict name; the card bears it if there are no findings to bear it
     * @param summary the cause, in a few words
     */
    public record Card(BackendLabel backend, Outcome outcome, String anchor, Line summary) {
        private boolean hasFindings() {
            return outcome.findings() > 0;
        }
    }

    @Override
    public void draw(Html out) {
        out.add("<ul class=\"verdicts\">\n");
        cards.forEach(card -> draw(card, out));
        out.add("</ul>\n");
    }

    private static void draw(Card card, Html out) {
        Verdict verdict = card.outcome().verdict();
        Line label = Line.of(verdict.label());
        if (card.hasFindings()) {
            label = Line.EMPTY.link(verdict.label(), "#" + card.anchor());
            out.add("<li class=\"{}\">\n", verdict.id());
        } else {
            out.add("<li class=\"{}\" id=\"{}\">\n", verdict.id(), card.anchor());
        }
        out.add("""
            <p class="where">{}</p>
            <p class="verdict">{} <small>{}</small></p>
            <p>{}</p>
            </li>
            """, card.backend().line(), label, card.outcome().note(), card.summary());
    }

    @Override
    public String markdown() {
        StringBuilder out = new StringBuilder();
        cards.stream().filter(card -> !card.hasFindings()).forEach(card -> out.append(Markdown.anchor(card.anchor())));
        return out
                + Markdown.of(new Block.Table(
                        Stream.of("Backend", "Verdict", "Why").map(Column::text).toList(),
                        cards.stream()
                                .map(card -> List.of(
                                        card.backend().line(), card.outcome().line(), card.summary()))
                                .toList()));
    }
}
