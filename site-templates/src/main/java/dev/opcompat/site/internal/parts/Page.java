package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * One page of the site.
 *
 * @param path from the site's root, without an extension
 * @param area the path of the main menu's entry that it belongs to
 * @param lede the page's answer, in a sentence
 */
public record Page(String path, String area, Line title, Line lede, List<Figure> figures, List<Section> sections) {
    /** With this many sections, a page lists them at its top. */
    private static final int CONTENTS_FROM = 4;

    public Page {
        figures = List.copyOf(figures);
        sections =
                sections.stream().filter(section -> !section.parts().isEmpty()).toList();
    }

    /** A headline number, such as {@code 69} {@code calls}. */
    public record Figure(String value, String label) {
        public static Figure counting(long number, String noun) {
            return new Figure(Numbers.grouped(number), number == 1 ? noun : noun + "s");
        }
    }

    /** A second-level heading and what follows it. A page leaves out a section with no parts. */
    public record Section(String id, String title, List<? extends Part> parts) {
        public Section {
            parts = List.copyOf(parts);
        }
    }

    /** The way from this page's folder to the site's root: empty, or ending in a slash. */
    public String root() {
        return path.contains("/") ? "../" : "";
    }

    /** What goes into the {@code main} element. */
    public void draw(Html out) {
        out.add("<div class=\"opening\">\n<div>\n<h1>{}</h1>\n<p class=\"lede\">{}</p>\n</div>\n", title, lede);
        if (!figures.isEmpty()) {
            out.add("<ul class=\"figures\">\n");
            figures.forEach(figure -> out.add("<li><b>{}</b> <span>{}</span></li>\n", figure.value(), figure.label()));
            out.add("</ul>\n");
        }
        out.add("</div>\n");
        if (sections.size() >= CONTENTS_FROM) {
            out.add("<nav class=\"contents\" aria-label=\"On this page\">\n");
            sections.forEach(section -> out.add("<a href=\"#{}\">{}</a>\n", section.id(), section.title()));
            out.add("</nav>\n");
        }
        for (Section section : sections) {
            out.add("<section id=\"{}\">\n<h2>{}</h2>\n", section.id(), section.title());
            section.parts().forEach(part -> part.draw(out));
            out.add("</section>\n");
        }
    }

    /** The twin of the HTML page, which ends with the given menu. */
    public String markdown(Line menu) {
        StringJoiner out = new StringJoiner("\n");
        out.add(Markdown.of(new Block.Heading(1, title), new Block.Paragraph(lede)));
        if (!figures.isEmpty()) {
            out.add(Markdown.of(new Block.Paragraph(Line.of(figures.stream()
                    .map(figure -> figure.value() + " " + figure.label())
                    .collect(Collectors.joining(" · "))))));
        }
        for (Section section : sections) {
            String content = Part.markdownOf(section.parts());
            if (!content.isEmpty()) {
                out.add(Markdown.of(new Block.Heading(2, section.title()))).add(content);
            }
        }
        return out.add("---\n").add(Markdown.of(new Block.Paragraph(menu))).toString();
    }
}
