package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.MarkdownWriter;
import java.util.List;

/** {@link Prose} that is written out already, so that it can be kept from the build. */
public record Drawn(String html, String markdown) implements Part {
    public static Drawn of(Block block) {
        return new Drawn(HtmlWriter.write(List.of(block)), MarkdownWriter.write(List.of(block)));
    }

    @Override
    public void draw(Html out) {
        out.addWritten(html);
    }
}
