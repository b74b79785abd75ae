package dev.opcompat.site.internal.html;

import dev.opcompat.site.internal.document.Html;
import dev.opcompat.site.internal.parts.Page;
import java.util.List;
import java.util.Map;

/**
 * What surrounds a page's content.
 *
 * @param menu the main menu's titles by page
 * @param twin the path of the page's Markdown from the site's root; empty if it has none
 */
record Frame(Page page, String siteTitle, Map<String, String> menu, String twin, List<String> stylesheets) {
    String header() {
        String root = page.root();
        Html out = new Html();
        out.add("<header class=\"masthead\">\n<div>\n<a class=\"brand\" href=\"{}index.html\">", root)
                .add(
                        "<img src=\"{}icon.svg\" alt=\"\" width=\"22\" height=\"22\"><span>{}</span></a>\n",
                        root,
                        siteTitle)
                .add("<nav aria-label=\"Site\">\n");
        menu.forEach((path, title) -> out.add("<a href=\"{}.html\"", root + path)
                .add(path.equals(page.area()) ? " aria-current=\"true\"" : "")
                .add(">{}</a>\n", title));
        return out.add("</nav>\n</div>\n</header>\n").toString();
    }

    String footer() {
        Html out = new Html();
        // One character beyond Latin-1 would double the memory of a page while it is written.
        out.add(
                        "<footer>\n<p>&ldquo;Runs&rdquo; means that the backend covers every operator. Numerics are not checked.</p>\n")
                .add("<p>Made by opcompat · ");
        if (!twin.isEmpty()) {
            out.add("<a href=\"{}\">This page as Markdown</a> · ", page.root() + twin);
        }
        return out.add("<a href=\"{}report.json\">report.json</a></p>\n</footer>\n", page.root())
                .toString();
    }

    /** The whole document. The header and the footer are HTML. */
    String around(String header, String footer) {
        String title = page.title().plain();
        Html out = new Html();
        out.add("""
                <!DOCTYPE html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <meta name="generator" content="opcompat">
                <title>{}</title>
                <link rel="icon" href="{}icon.svg">
                """, title.equals(siteTitle) ? title : title + " · " + siteTitle, page.root());
        stylesheets.forEach(stylesheet -> out.add("<link rel=\"stylesheet\" href=\"{}\">\n", page.root() + stylesheet));
        out.add("<script src=\"{}opcompat.js\"></script>\n</head>\n<body>\n", page.root())
                .add("<a class=\"skip\" href=\"#content\">Skip to the content</a>\n")
                .addWritten(header)
                .add("<main id=\"content\">\n");
        page.draw(out);
        return out.add("</main>\n").addWritten(footer).add("</body>\n</html>\n").toString();
    }
}
