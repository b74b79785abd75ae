package dev.opcompat.site.internal.charts;

import dev.opcompat.Operator;
import dev.opcompat.report.Excerpt;
import java.util.List;

/**
 * The calls around a finding, one below the other, in the order in which they are painted. Lengths are in pixels, and each
 * tone is one or more classes of the stylesheet.
 *
 * @param description the same in sentences, for whoever cannot see it
 */
public record Picture(
        int width, int height, String description, List<Box> boxes, List<Stroke> strokes, List<Label> labels) {

    /** A call, a value, the frame around a call's steps, or the band behind what the backend takes. */
    public record Box(String tone, int x, int y, int width, int height) {}

    /** Edges, a boundary or a call's mark, as the data of an SVG path. */
    public record Stroke(String tone, String path) {}

    /** One line of text, cut to the room that it has. */
    public record Label(String tone, int x, int y, String text) {}

    /** The operator is the finding's. */
    public static Picture of(Operator saved, Excerpt excerpt) {
        return new PictureLayout(excerpt.nodes(), new PictureWords(saved, excerpt.nodes())).picture();
    }
}
