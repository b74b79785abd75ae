package dev.opcompat.site.internal.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class HtmlTest {
    @Test
    void valuesAreTextAndLinesKeepTheirStyles() {
        Html html = new Html().add("<p title=\"{}\">{} {}</p>", "\"><b>{}", Line.ofCode("a&b"), 7);

        assertThat(html).hasToString("<p title=\"&quot;&gt;&lt;b&gt;{}\"><code>a&amp;b</code> 7</p>");
    }

    @Test
    void holesAndValuesMustPair() {
        assertThatThrownBy(() -> new Html().add("<p>{}</p>")).hasMessage("More holes than values in <p>{}</p>");
        assertThatThrownBy(() -> new Html().add("<hr>", 1)).hasMessage("More values than holes in <hr>");
    }
}
