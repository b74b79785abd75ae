package dev.opcompat.site.internal.charts;

import dev.opcompat.report.Excerpt.Input;
import dev.opcompat.report.Excerpt.Node;
import dev.opcompat.report.Excerpt.Role;
import dev.opcompat.report.Severity;
import dev.opcompat.site.internal.charts.Picture.Box;
import dev.opcompat.site.internal.charts.Picture.Label;
import dev.opcompat.site.internal.charts.Picture.Stroke;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays out a {@link Picture}. Each node has a row to itself, so that an operator's name fits on a phone. An edge goes
 * straight down to the next row, or round the left side to a later one; the value's type stands where it starts.
 */
final class PictureLayout {
    private static final int WIDTH = 344;
    private static final int MARGIN = 12;
    private static final int LANE = 8;
    private static final int BOX = 26;
    private static final int LINE = 15;
    /** Between a row and the next, with room for a type. */
    private static final int GAP = 26;
    /** Between the steps and the frame around them. */
    private static final int INSET = 6;
    /** From a box's left side to its edges and its mark. */
    private static final int SPINE = 14;

    /** Of a character of code, in the widest of the stylesheet's fonts. */
    private static final double CODE = 7.25;

    /** Of a character of small text, on average. */
    private static final double SMALL = 5.4;

    private final List<Node> nodes;
    private final PictureWords words;
    private final Lanes lanes;
    private final int left;
    private final int[] tops;
    private final int[] bottoms;
    /** Where the edges from each row turn aside. */
    private final int[] turns;

    private final List<Box> behind = new ArrayList<>();
    private final List<Box> boxes = new ArrayList<>();
    private final List<Stroke> strokes = new ArrayList<>();
    private final List<Label> labels = new ArrayList<>();

    private int y = MARGIN;
    private int bandTop;
    private int frameTop;
    private @Nullable Node previousCall;

    PictureLayout(List<Node> nodes, PictureWords words) {
        this.nodes = nodes;
        this.words = words;
        this.lanes = new Lanes(nodes);
        this.left = MARGIN + (lanes.count() == 0 ? 0 : 4 + lanes.count() * LANE);
        this.tops = new int[nodes.size()];
        this.bottoms = new int[nodes.size()];
        this.turns = new int[nodes.size()];
    }

    Picture picture() {
        for (int row = 0; row < nodes.size(); row++) {
            place(row);
        }
        int height = y + MARGIN;
        if (previousCall != null && isTaken(previousCall)) {
            closeBand(height);
        }
        strokes.add(new Stroke("edge", edges()));
        behind.addAll(boxes);
        return new Picture(
                WIDTH, height, words.description(), List.copyOf(behind), List.copyOf(strokes), List.copyOf(labels));
    }

    private void place(int row) {
        Node node = nodes.get(row);
        if (PictureWords.isCall(node)) {
            meetBoundary(node);
            previousCall = node;
        }
        if (isFramed(row) && !isFramed(row - 1)) {
            frameTop = y;
            int x = left + 2 * SPINE;
            labels.add(new Label("heading", x, y + LINE, words.heading(room(x))));
            y += LINE + 8;
        }
        tops[row] = y;
        y += addBox(node);
        bottoms[row] = y;
        if (isFramed(row) && !isFramed(row + 1)) {
            y += INSET;
            boxes.add(new Box("frame", left - INSET, frameTop, WIDTH - MARGIN - left + 2 * INSET, y - frameTop));
        }
        turns[row] = y + GAP / 2;
        int besideEdge = left + SPINE + 8;
        String types = words.types(row, room(besideEdge));
        if (!types.isEmpty()) {
            labels.add(new Label("type", besideEdge, turns[row] + 3, types));
        }
        y += row + 1 < nodes.size() ? GAP : 0;
    }

    private boolean isFramed(int row) {
        return row >= 0 && row < nodes.size() && nodes.get(row).role() == Role.STEP && words.isLowered();
    }

    private static boolean isTaken(Node call) {
        return call.severity() == null;
    }

    /** Draws a line across if the backend takes this call and not the one above, or the other way round. */
    private void meetBoundary(Node call) {
        if (previousCall == null) {
            bandTop = y <= MARGIN ? 0 : y - INSET;
        } else if (isTaken(previousCall) != isTaken(call)) {
            int line = y + (isTaken(call) ? 0 : LINE - 3);
            String text = isTaken(call)
                    ? PictureWords.resuming(previousCall.severity())
                    : PictureWords.ending(call.severity());
            strokes.add(new Stroke("boundary", "M0 " + line + "H" + WIDTH));
            labels.add(new Label("boundary", WIDTH - MARGIN, isTaken(call) ? line + LINE - 1 : line - 6, text));
            if (isTaken(call)) {
                bandTop = line;
            } else {
                closeBand(line);
            }
            y += LINE + 7;
        }
    }

    private void closeBand(int bottom) {
        behind.add(new Box("band", 0, bandTop, WIDTH, bottom - bandTop));
    }

    /** Returns its height. */
    private int addBox(Node node) {
        int right = WIDTH - MARGIN;
        int baseline = y + 17;
        if (!PictureWords.isCall(node)) {
            String title = PictureWords.title(node, room(left + 16));
            boxes.add(new Box("value", left, y, (int) (title.length() * CODE) + 20, BOX));
            labels.add(new Label("value", left + 10, baseline, title));
            return BOX;
        }
        Severity severity = node.severity();
        String tone = severity == null ? "supported" : severity.id();
        String kind = node.count() > 1 ? "several" : node.role() == Role.STEP ? "step" : "neighbour";
        int x = left + 2 * SPINE;
        String title = PictureWords.title(node, room(x + 4));
        int height = BOX + (node.becomes().isEmpty() ? 0 : LINE);
        boxes.add(new Box("call " + kind + " " + tone, left, y, right - left, height));
        strokes.add(new Stroke("mark " + tone, "M" + (left + SPINE) + " " + (y + BOX / 2) + mark(severity)));
        labels.add(new Label(kind, x, baseline, title));
        // The mark says the same where a long name leaves no room for the word.
        String standing = PictureWords.standing(node);
        if (x + title.length() * CODE + standing.length() * SMALL + 20 <= right) {
            labels.add(new Label("standing " + tone, right - 8, baseline, standing));
        }
        if (!node.becomes().isEmpty()) {
            labels.add(new Label("type", x, baseline + LINE, PictureWords.subtitle(node, room(x + 4))));
        }
        return height;
    }

    /** The shapes that verdicts have elsewhere on the page, from their centre: a tick, a half moon, a query and a cross. */
    private static String mark(@Nullable Severity severity) {
        if (severity == null) {
            return "m-4 0l3 3 5-7";
        }
        return switch (severity) {
            case FALLBACK -> "m0-4.5a4.5 4.5 0 1 0 .1 0v9m-2-1v-7";
            case UNCERTAIN -> "m-3-2.5c0-3 6-3 6 0 0 2-3 2-3 4m0 3v.1";
            case INFO, WARNING, BLOCKED -> "m-3.5-3.5l7 7m0-7l-7 7";
        };
    }

    /** How many characters of code fit between here and the margin. */
    private static int room(int x) {
        return (int) ((WIDTH - MARGIN - x) / CODE);
    }

    private String edges() {
        StringBuilder path = new StringBuilder();
        int spine = left + SPINE;
        for (int row = 0; row < nodes.size(); row++) {
            for (int source :
                    nodes.get(row).inputs().stream().map(Input::node).distinct().toList()) {
                path.append("M" + spine + " " + bottoms[source]);
                if (source == row - 1) {
                    path.append("V" + tops[row] + "m-3-5l3 5 3-5");
                } else {
                    int lane = left - INSET - LANE * (lanes.of(source) + 1);
                    path.append("V" + (turns[source] - 4) + "q0 4-4 4H" + (lane + 4) + "q-4 0-4 4")
                            .append("V" + (tops[row] + BOX / 2 - 4) + "q0 4 4 4H" + left + "m-5-3l5 3-5 3");
                }
            }
        }
        return path.toString();
    }
}
