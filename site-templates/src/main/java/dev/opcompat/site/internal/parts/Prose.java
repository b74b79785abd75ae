package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.document.MarkdownWriter;
import java.util.List;

/** Headings, paragraphs, lists and tables. */
public record Prose(List<Block> blocks) implements Part {
    public Prose {
        blocks = List.copyOf(blocks);
    }

    public static Prose of(Block... blocks) {
        return new Prose(List.of(blocks));
    }

    public static Prose saying(Line line) {
        return of(new Block.Paragraph(line));
    }

    /** For a section that is left out when there are no blocks. */
    public static List<Part> ifAny(List<Block> blocks) {
        return blocks.isEmpty() ? List.of() : List.of(new Prose(blocks));
    }

    @Override
    public void draw(Html out) {
        HtmlWriter.write(blocks, out);
    }

    @Override
    public String markdown() {
        return MarkdownWriter.write(blocks);
    }
}
