package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Html;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A program's badges, with the text to paste. The Markdown twin links no image, so that it can stand alone.
 *
 * @param root the way from the page to the site's root
 */
public record Badges(String root, List<Badge> badges) implements Part {
    public Badges {
        badges = List.copyOf(badges);
    }

    @Override
    public void draw(Html out) {
        out.add("<p class=\"badges\">");
        for (Badge badge : badges) {
            out.add(
                    "<a href=\"{}\"><img src=\"{}\" alt=\"{}\" width=\"{}\" height=\"20\"></a>",
                    root + badge.path(),
                    root + badge.path(),
                    badge.description(),
                    badge.width());
        }
        out.add("""
        </p>
        <details><summary>Markdown for a README</summary>
        <p>Put the address of this site in front of each path.</p>
        <pre><code>{}</code></pre>
        </details>
        """, badges.stream().map(Badge::snippet).collect(Collectors.joining("\n")));
    }

    @Override
    public String markdown() {
        return "";
    }
}
