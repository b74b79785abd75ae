package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/** A third-level heading that links can lead to, and what follows it. */
public record Subsection(String id, Line title, List<? extends Part> parts) implements Part {
    public Subsection {
        parts = List.copyOf(parts);
    }

    @Override
    public void draw(Html out) {
        out.add("<div class=\"subsection\" id=\"{}\">\n<h3>{}</h3>\n", id, title);
        parts.forEach(part -> part.draw(out));
        out.add("</div>\n");
    }

    @Override
    public String markdown() {
        return Markdown.anchor(id) + Markdown.of(new Block.Heading(3, title)) + "\n" + Part.markdownOf(parts);
    }
}
