package dev.opcompat.site.internal.content;

import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.document.Line;
import java.util.List;

/** Says in one sentence where a finding is. */
final class Places {
    private static final int MOST = 3;

    private Places() {}

    /** Appends nothing if there is no place. */
    static Line append(Line start, List<Occurrence> places) {
        Line line = start;
        for (int i = 0; i < Math.min(MOST, places.size()); i++) {
            line = place(line.text(i == 0 ? " At " : "; "), places.get(i));
        }
        if (places.size() > MOST) {
            line = line.text("; and " + Numbers.counted(places.size() - MOST, "more place"));
        }
        return places.isEmpty() ? line : line.text(".");
    }

    private static Line place(Line start, Occurrence place) {
        SourceLine source = place.source();
        Line line = source == null
                ? start.text("node ").codes(place.nodes().stream().limit(1).toList(), "")
                : start.code(source.file() + ":" + source.line());
        if (!place.module().isEmpty()) {
            line = line.text(" in ").code(place.module());
        }
        return source == null || source.code().isEmpty()
                ? line
                : line.text(": ").code(source.code());
    }
}
