package dev.opcompat.site.internal.twins;

import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.Cause;
import dev.opcompat.site.internal.pages.FindingCard;
import dev.opcompat.site.internal.pages.Link;
import java.util.ArrayList;
import java.util.List;

/** A card of findings as Markdown, with a picture's description in place of the picture. */
final class FindingTwin {
    private FindingTwin() {}

    static List<Block> of(Cause cause) {
        FindingCard card = cause.finding();
        List<Block> blocks = new ArrayList<>();
        cause.anchors().forEach(anchor -> blocks.add(new Block.Anchor(anchor)));
        blocks.add(new Block.Anchor(card.id()));
        blocks.add(new Block.Heading(
                3,
                VerdictContent.severity(card.severity())
                        .text(" ")
                        .plus(card.subject())
                        .text(": " + card.summary())));
        list("What is wrong:", card.reasons().stream().map(FindingTwin::reason).toList(), blocks);
        list("What to do:", card.remedies().stream().map(FindingTwin::remedy).toList(), blocks);
        card.remedies().forEach(remedy -> blocks.addAll(remedy.recipe()));
        list("Where:", places(card), blocks);
        card.lowerings().forEach(lowering -> blocks.add(folded(lowering)));
        return blocks;
    }

    private static void list(String title, List<Line> items, List<Block> blocks) {
        if (!items.isEmpty()) {
            blocks.addAll(List.of(new Block.Paragraph(Line.of(title)), new Block.Bullets(items)));
        }
    }

    private static Line reason(FindingCard.Reason reason) {
        return VerdictContent.severity(reason.severity())
                .text(" on " + reason.on().names() + ": ")
                .plus(reason.text())
                .text(" (")
                .code(reason.findingId())
                .text(")");
    }

    private static Line remedy(FindingCard.Remedy remedy) {
        return Line.of(remedy.on().all() ? "" : "For " + remedy.on().names() + ": ")
                .plus(remedy.text());
    }

    private static List<Line> places(FindingCard card) {
        List<Line> items = new ArrayList<>();
        for (FindingCard.Place place : card.places()) {
            items.add(
                    place.code().isEmpty()
                            ? place.where()
                            : place.where().text(": ").code(place.code()));
        }
        if (!card.morePlaces().isEmpty()) {
            items.add(Line.of(card.morePlaces()));
        }
        return items;
    }

    private static Block folded(FindingCard.Lowering lowering) {
        List<Block> blocks = new ArrayList<>();
        if (lowering.picture() != null) {
            blocks.add(new Block.Paragraph(Line.of(lowering.picture().description())));
        }
        blocks.add(new Block.Bullets(lowering.chains().stream()
                .map(chain -> Line.of("Lowering: ")
                        .codes(chain.stream().map(Link::text).toList(), " → "))
                .toList()));
        return new Block.Folded("The calls around it, on " + lowering.on().names(), blocks);
    }
}
