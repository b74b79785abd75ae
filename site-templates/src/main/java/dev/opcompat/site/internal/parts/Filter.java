package dev.opcompat.site.internal.parts;

import dev.opcompat.site.internal.document.Html;

/**
 * A search box for the items of its section. It shows only where scripts run.
 *
 * @param items a CSS selector
 * @param noun what one item is called
 */
public record Filter(String items, String noun) implements Part {
    @Override
    public void draw(Html out) {
        out.add("""
        <form class="filters" hidden data-items="{}" data-noun="{}">
          <input type="search" name="text" aria-label="Filter {}s" placeholder="Filter {}s">
          <output></output>
        </form>
        """, items, noun, noun, noun);
    }

    @Override
    public String markdown() {
        return "";
    }
}
