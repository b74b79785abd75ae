package dev.opcompat.site.internal.document;

import java.util.List;

/** Writes blocks and lines as HTML in which a user's text can only be text. */
public final class HtmlWriter {
    private HtmlWriter() {}

    public static String write(List<Block> blocks) {
        Html out = new Html();
        write(blocks, out);
        return out.toString();
    }

    public static void write(List<Block> blocks, Html out) {
        for (Block block : blocks) {
            block(block, out);
        }
    }

    private static void block(Block block, Html out) {
        if (block instanceof Block.Heading heading) {
            out.add("<h{}>{}</h{}>\n", heading.level(), heading.line(), heading.level());
        } else if (block instanceof Block.Paragraph paragraph) {
            out.add("<p>{}</p>\n", paragraph.line());
        } else if (block instanceof Block.Bullets bullets) {
            out.add("<ul>\n");
            bullets.items().forEach(item -> out.add("<li>{}</li>\n", item));
            out.add("</ul>\n");
        } else if (block instanceof Block.Table table) {
            table(table, out);
        } else if (block instanceof Block.Folded folded) {
            out.add("<details><summary>{}</summary>\n", Line.of(folded.summary()));
            write(folded.blocks(), out);
            out.add("</details>\n");
        }
    }

    private static void table(Block.Table table, Html out) {
        // What scrolls sideways must be reachable by keyboard.
        out.add("<div class=\"scrolls\" tabindex=\"0\"><table>\n<thead><tr>");
        for (Block.Column column : table.columns()) {
            out.add(
                    column.numeric() ? "<th scope=\"col\" class=\"number\">{}</th>" : "<th scope=\"col\">{}</th>",
                    Line.of(column.title()));
        }
        out.add("</tr></thead>\n<tbody>\n");
        for (List<Line> row : table.rows()) {
            out.add("<tr>");
            for (int i = 0; i < row.size(); i++) {
                out.add(table.columns().get(i).numeric() ? "<td class=\"number\">{}</td>" : "<td>{}</td>", row.get(i));
            }
            out.add("</tr>\n");
        }
        out.add("</tbody>\n</table></div>\n");
    }

    public static String inline(Line line) {
        StringBuilder out = new StringBuilder();
        for (Line.Span span : line.spans()) {
            String text = Html.escape(span.text());
            out.append(
                    switch (span.style()) {
                        case PLAIN -> text;
                        case CODE -> code(text);
                        case STATUS ->
                            "<strong class=\"status " + Html.escape(span.target()) + "\">" + text + "</strong>";
                        case LINK -> link(href(span.target()), text);
                        case LOOKUP -> link(href(span.target()), code(text));
                        case URL -> link(span.target(), code(text));
                    });
        }
        return out.toString();
    }

    /** The address of a page, or of an anchor in one. */
    public static String href(String target) {
        return Line.href(target, ".html");
    }

    private static String code(String html) {
        return "<code>" + html + "</code>";
    }

    private static String link(String href, String html) {
        return "<a href=\"" + Html.escape(href) + "\">" + html + "</a>";
    }
}
