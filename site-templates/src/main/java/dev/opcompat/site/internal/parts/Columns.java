package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Html;
import java.util.List;

/** Parts that stand side by side where there is room. */
public record Columns(List<? extends Part> parts) implements Part {
    public Columns {
        parts = List.copyOf(parts);
    }

    @Override
    public void draw(Html out) {
        out.add("<div class=\"columns\">");
        for (Part part : parts) {
            out.add("<div>");
            part.draw(out);
            out.add("</div>");
        }
        out.add("</div>\n");
    }

    @Override
    public String markdown() {
        return Part.markdownOf(parts);
    }
}
