package dev.opcompat.site.internal.content;

import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.document.Line;
import java.util.List;
import java.util.function.Function;

/** Says where a finding is. */
public final class Places {
    private static final int MOST = 3;

    private Places() {}

    /** Appends nothing if there is no place. */
    static Line append(Line start, List<Occurrence> places) {
        Line line = start;
        for (int i = 0; i < Math.min(MOST, places.size()); i++) {
            line = withCode(
                    line.text(i == 0 ? " At " : "; ").plus(where(places.get(i), Places::fileAndLine)), places.get(i));
        }
        if (places.size() > MOST) {
            line = line.text("; and " + Numbers.counted(places.size() - MOST, "more place"));
        }
        return places.isEmpty() ? line : line.text(".");
    }

    /** A sentence with the number of calls and the code. */
    static Line at(Occurrence place) {
        return withCode(Line.of("At ").plus(counted(place, Places::fileAndLine)), place);
    }

    /** The source line in the given form, the module, and the number of calls if there are several. */
    public static Line counted(Occurrence place, Function<SourceLine, Line> naming) {
        int calls = place.nodes().size();
        return calls > 1
                ? where(place, naming).text(" (" + Numbers.counted(calls, "call") + ")")
                : where(place, naming);
    }

    /** The text of the source line; empty if the file does not have it. */
    public static Line code(Occurrence place) {
        SourceLine source = place.source();
        return source == null || source.code().isEmpty() ? Line.EMPTY : Line.ofCode(source.code());
    }

    public static Line fileAndLine(SourceLine source) {
        return Line.ofCode(source.file() + ":" + source.line());
    }

    private static Line where(Occurrence place, Function<SourceLine, Line> naming) {
        SourceLine source = place.source();
        Line line = source == null
                ? Line.of("node ").codes(place.nodes().stream().limit(1).toList(), "")
                : naming.apply(source);
        line = place.module().isEmpty() ? line : line.text(" in ").code(place.module());
        SourceLine caller = place.caller();
        return caller == null ? line : line.text(", called from ").plus(naming.apply(caller));
    }

    private static Line withCode(Line where, Occurrence place) {
        Line code = code(place);
        return code.spans().isEmpty() ? where : where.text(": ").plus(code);
    }
}
