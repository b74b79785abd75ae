package dev.opcompat.site.internal.parts;

import java.util.List;

/** Parts that stand side by side where there is room. */
public record Columns(List<? extends Part> parts) implements Part {
    public Columns {
        parts = List.copyOf(parts);
    }

    @Override
    public String template() {
        return "columns";
    }

    @Override
    public String markdown() {
        return Part.markdownOf(parts);
    }
}
