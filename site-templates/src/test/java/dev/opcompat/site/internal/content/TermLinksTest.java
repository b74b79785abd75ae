package dev.opcompat.site.internal.content;

import static org.assertj.core.api.Assertions.assertThat;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.HtmlWriter;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import org.junit.jupiter.api.Test;

class TermLinksTest {
    private final TermLinks terms = new TermLinks("../");

    @Test
    void aTermIsLinkedOnceInAnySpelling() {
        assertThat(HtmlWriter.inline(terms.in(Line.of("Portable kernels are slow, and a kernel is lowered."))))
                .isEqualTo("<a href=\"../glossary.html#kernel\">Portable kernels</a> are slow, and a kernel is"
                        + " <a href=\"../glossary.html#lowering\">lowered</a>.");
        assertThat(HtmlWriter.inline(terms.in(Line.of("Lowering fails.")))).isEqualTo("Lowering fails.");
    }

    @Test
    void namesAndCodeAndHeadingsStayAsTheyAre() {
        List<Block> blocks = List.of(
                new Block.Heading(2, "Partition"),
                new Block.Paragraph(Line.of("no-converter, kernel.py, my_engine, delegate@1.0 and ")
                        .code("opset")));

        assertThat(HtmlWriter.write(terms.in(blocks))).isEqualTo(HtmlWriter.write(blocks));
    }
}
