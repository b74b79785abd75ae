package dev.opcompat.site.internal.document;

import static org.assertj.core.api.Assertions.assertThat;

import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.parser.Parser;
import dev.opcompat.site.internal.document.Block.Column;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.unbescape.html.HtmlEscape;

class WritersTest {
    private static final List<TablesExtension> TABLES = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(TABLES).build();
    private static final HtmlRenderer RENDERER =
            HtmlRenderer.builder().extensions(TABLES).build();

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of(
                        "a",
                        "1.",
                        "层",
                        " b ",
                        "\\",
                        "`",
                        "*",
                        "_",
                        "|",
                        "#",
                        "-",
                        "+",
                        "=",
                        "~",
                        "!",
                        ":",
                        "\"",
                        "\n",
                        "\0",
                        "[",
                        "](x)",
                        "<i>",
                        "</details>",
                        "&",
                        "&amp;",
                        "&#60;",
                        "${7*7}")
                .list()
                .ofMinSize(1)
                .ofMaxSize(5)
                .map(parts -> String.join("", parts));
    }

    private static List<Block> everyBlock(String name) {
        Line text = Line.of(name);
        Line styled = Line.EMPTY.link(name, "page#id").text(", ").code(name);
        return List.of(
                new Block.Heading(2, text),
                new Block.Paragraph(text),
                new Block.Outline(text, List.of(new Block.Outline(styled, List.of()))),
                new Block.Folded(
                        name,
                        List.of(new Block.Table(
                                List.of(Column.text(name), Column.number(name)), List.of(List.of(text, styled))))));
    }

    /** A table's cell may do without its code span. */
    private static List<String> elements(String html) {
        return Pattern.compile("<(?!/|code)\\w+")
                .matcher(html)
                .results()
                .map(tag -> tag.group())
                .toList();
    }

    private static void assertOnlyTextDiffers(Function<List<Block>, String> toHtml, String name) {
        String html = toHtml.apply(everyBlock(name));

        assertThat(elements(html)).isEqualTo(elements(toHtml.apply(everyBlock("x"))));
        assertThat(HtmlEscape.unescapeHtml(html.replaceAll("<[^>]*>", "")))
                .isEqualToIgnoringWhitespace("N N N N,N N N N N N,N".replace("N", Line.visible(name)));
    }

    @Property(seed = "13", tries = 400)
    void aNameStaysTheSameTextInHtml(@ForAll("names") String name) {
        assertOnlyTextDiffers(HtmlWriter::write, name);
    }

    @Property(seed = "13", tries = 400)
    void aNameStaysTheSameTextInMarkdown(@ForAll("names") String name) {
        assertOnlyTextDiffers(blocks -> RENDERER.render(PARSER.parse(MarkdownWriter.write(blocks))), name);
    }

    @Example
    void aLineKeepsItsStylesAndItsAddresses() {
        Line line =
                Line.EMPTY.status("runs", "good").lookup("a&b", "operators#a.b").url("f.py", "https://a.org/?x&copy;");

        assertThat(HtmlWriter.inline(line))
                .isEqualTo(
                        "<strong class=\"status good\">runs</strong><a href=\"operators.html#a.b\"><code>a&amp;b</code></a>"
                                + "<a href=\"https://a.org/?x&amp;copy;\"><code>f.py</code></a>");
    }

    @Example
    void oneLongCellDoesNotWidenAMarkdownTable() {
        Block table = new Block.Table(
                List.of(Column.text("Name"), Column.number("Calls")),
                List.of(List.of(Line.of("a".repeat(30)), Line.of("1")), List.of(Line.of("b"), Line.of("20"))));

        assertThat(MarkdownWriter.write(List.of(table))).isEqualTo("""
                | Name | Calls |
                |---|---:|
                | aaaaaaaaaaaaaaaaaaaaaaaaaaaaaa | 1 |
                | b | 20 |
                """);
    }
}
