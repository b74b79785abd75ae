package dev.opcompat.internal.profile;

import dev.opcompat.internal.io.OperatorLines;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Where the models of each backend go, such as to phones. A long list of backends is grouped by it. */
public final class Destinations {
    private static final OperatorLines BY_BACKEND = new OperatorLines(BundledProfiles.resource("destinations.json"));
    private static final int MOST_UNGROUPED = 4;

    private Destinations() {}

    /** The ids under their headings, each heading where its first id was. A short list has the one heading "". */
    public static Map<String, List<String>> grouped(List<String> ids) {
        Map<String, List<String>> groups = new LinkedHashMap<>();
        for (String id : ids) {
            groups.computeIfAbsent(ids.size() > MOST_UNGROUPED ? of(id) : "", unused -> new ArrayList<>())
                    .add(id);
        }
        return groups;
    }

    private static String of(String id) {
        return Objects.requireNonNullElse(BY_BACKEND.find(BundledProfiles.nameOf(id), String.class), "Your profiles");
    }
}
