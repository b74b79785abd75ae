package dev.opcompat.site.internal.document;

import java.util.List;

/**
 * Writes blocks and lines as HTML in which a user's text can only be text. Templates call it for tables and running
 * text, where an expression for each span would make large pages slow.
 */
public final class HtmlWriter {
    private HtmlWriter() {}

    public static String write(List<Block> blocks) {
        StringBuilder out = new StringBuilder();
        blocks.forEach(block -> block(block, out));
        return out.toString();
    }

    private static void block(Block block, StringBuilder out) {
        if (block instanceof Block.Heading heading) {
            element("h" + heading.level(), heading.line(), out);
        } else if (block instanceof Block.Paragraph paragraph) {
            element("p", paragraph.line(), out);
        } else if (block instanceof Block.Bullets bullets) {
            out.append("<ul>\n");
            bullets.items().forEach(item -> element("li", item, out));
            out.append("</ul>\n");
        } else if (block instanceof Block.Table table) {
            table(table, out);
        } else if (block instanceof Block.Folded folded) {
            out.append("<details>");
            element("summary", Line.of(folded.summary()), out);
            out.append(write(folded.blocks())).append("</details>\n");
        }
    }

    private static void element(String tag, Line line, StringBuilder out) {
        out.append('<')
                .append(tag)
                .append('>')
                .append(inline(line))
                .append("</")
                .append(tag)
                .append(">\n");
    }

    private static void table(Block.Table table, StringBuilder out) {
        List<String> classes = table.columns().stream()
                .map(column -> column.numeric() ? " class=\"number\">" : ">")
                .toList();
        // What scrolls sideways must be reachable by keyboard.
        out.append("<div class=\"scrolls\" tabindex=\"0\"><table>\n<thead><tr>");
        for (int i = 0; i < classes.size(); i++) {
            out.append("<th scope=\"col\"").append(classes.get(i));
            out.append(inline(Line.of(table.columns().get(i).title()))).append("</th>");
        }
        out.append("</tr></thead>\n<tbody>\n");
        for (List<Line> row : table.rows()) {
            out.append("<tr>");
            for (int i = 0; i < classes.size(); i++) {
                out.append("<td")
                        .append(classes.get(i))
                        .append(inline(row.get(i)))
                        .append("</td>");
            }
            out.append("</tr>\n");
        }
        out.append("</tbody>\n</table></div>\n");
    }

    public static String inline(Line line) {
        StringBuilder out = new StringBuilder();
        for (Line.Span span : line.spans()) {
            String text = escape(span.text());
            out.append(
                    switch (span.style()) {
                        case PLAIN -> text;
                        case CODE -> code(text);
                        case STATUS -> "<strong class=\"status " + escape(span.target()) + "\">" + text + "</strong>";
                        case LINK -> link(Line.href(span.target(), ".html"), text);
                        case LOOKUP -> link(Line.href(span.target(), ".html"), code(text));
                        case URL -> link(span.target(), code(text));
                    });
        }
        return out.toString();
    }

    private static String code(String html) {
        return "<code>" + html + "</code>";
    }

    private static String link(String href, String html) {
        return "<a href=\"" + escape(href) + "\">" + html + "</a>";
    }

    /** Makes text safe in an element or a quoted attribute, of HTML or of SVG. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }
}
