package dev.opcompat.internal.pt2;

import java.io.IOException;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Collects what a newer schema has added, so that the user is told rather than refused. */
final class Unknowns {
    private static final int MOST_LISTED = 10;

    private final SortedSet<String> found = new TreeSet<>();

    void add(String description) {
        found.add(description);
    }

    /** Skips the current field of the named kind of object. */
    void skipField(JsonCursor json, String owner) throws IOException {
        add("field " + owner + "." + json.field());
        json.skip();
    }

    /** One sentence, or none if everything was understood. */
    List<String> notes() {
        if (found.isEmpty()) {
            return List.of();
        }
        String listed = found.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        String more = found.size() > MOST_LISTED ? " and " + (found.size() - MOST_LISTED) + " more" : "";
        return List.of("This release of opcompat does not know, and left out: " + listed + more + ".");
    }
}
