package dev.opcompat.site.internal.parts;

/**
 * A search box for the items of its section. It shows only where scripts run.
 *
 * @param items a CSS selector
 * @param noun what one item is called
 */
public record Filter(String items, String noun) implements Part {
    @Override
    public String template() {
        return "filter";
    }

    @Override
    public String markdown() {
        return "";
    }
}
