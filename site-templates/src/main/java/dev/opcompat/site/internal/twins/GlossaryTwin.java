package dev.opcompat.site.internal.twins;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.GlossaryPage;
import java.util.List;

/** The glossary as Markdown. */
final class GlossaryTwin {
    private GlossaryTwin() {}

    static void write(GlossaryPage page, Twin twin) {
        page.topics().forEach(topic -> twin.section(topic.title(), Twin.each(topic.terms(), GlossaryTwin::term)));
        twin.section("The manual", List.of(new Block.Paragraph(page.manual())));
    }

    private static List<Block> term(GlossaryPage.Term term) {
        return Twin.subsection(term.id(), Line.of(term.name()), List.of(new Block.Paragraph(term.meaning())));
    }
}
