package dev.opcompat.site.internal.twins;

import static dev.opcompat.site.internal.twins.Twin.each;
import static dev.opcompat.site.internal.twins.Twin.joined;
import static dev.opcompat.site.internal.twins.Twin.subsection;

import dev.opcompat.site.internal.content.PlanContent;
import dev.opcompat.site.internal.content.VerdictContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.ModuleTree;
import dev.opcompat.site.internal.pages.ProgramPage;
import dev.opcompat.site.internal.pages.VerdictCard;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A model's page as Markdown. It has no badges: linking no image, it can stand alone. */
final class ProgramTwin {
    private ProgramTwin() {}

    static void write(ProgramPage page, Twin twin) {
        twin.section("Verdicts", joined(page.remarks(), verdicts(page.verdicts())));
        if (page.notes() != null) {
            twin.section("Notes", page.notes());
        }
        twin.section("Findings", each(page.causes(), FindingTwin::of));
        if (page.modules() != null) {
            twin.section("Modules", List.of(outline(page.modules(), true)));
        }
        twin.section(
                "Partition",
                each(
                        page.partitions(),
                        split -> subsection(
                                split.id(),
                                Line.of(split.backend()),
                                joined(Twin.stripChart(split.chart()), split.details()))));
        twin.section("Inputs and outputs", page.signature());
        twin.section(PlanContent.TITLE, page.plan());
        List<Block> unconverted = page.unconverted().isEmpty()
                ? List.of()
                : subsection("no-direct-converter", Line.of("No direct converter"), page.unconverted());
        twin.section("Operators", joined(facts(page.operators()), unconverted));
        twin.section("Weights", facts(page.weights()));
        twin.section("File", page.file());
    }

    private static List<Block> verdicts(List<VerdictCard> cards) {
        Block table = new Block.Table(
                Stream.of("Backend", "Verdict", "Why").map(Column::text).toList(),
                cards.stream()
                        .map(card -> List.of(card.backend().line(), Twin.outcome(card.outcome()), card.cause()))
                        .toList());
        List<Block> anchors =
                each(cards, card -> card.id().isEmpty() ? List.of() : List.of(new Block.Anchor(card.id())));
        return cards.isEmpty() ? List.of() : joined(anchors, List.of(table));
    }

    /** Markdown cannot fold a list item, so it lists the children of only the root and of modules with findings. */
    private static Block.Outline outline(ModuleTree module, boolean root) {
        Line label = Line.ofCode(module.name()).text(module.copies().isEmpty() ? "" : " " + module.copies());
        if (module.severity() != null) {
            label = label.text(" ").plus(VerdictContent.severity(module.severity()));
        }
        List<Block.Outline> items = new ArrayList<>();
        if (root || module.severity() != null) {
            module.findings().forEach(finding -> items.add(new Block.Outline(finding, List.of())));
            module.children().forEach(child -> items.add(outline(child, false)));
            if (!module.more().isEmpty()) {
                items.add(new Block.Outline(Line.of(module.more()), List.of()));
            }
        }
        return new Block.Outline(label.text(module.weights().isEmpty() ? "" : " (" + module.weights() + ")"), items);
    }

    private static List<Block> facts(ProgramPage.Facts facts) {
        return joined(facts.summary(), joined(each(facts.charts(), Twin::barChart), facts.tables()));
    }
}
