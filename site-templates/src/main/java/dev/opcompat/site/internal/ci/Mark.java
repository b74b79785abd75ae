package dev.opcompat.site.internal.ci;

import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A line that a code host marks for an item.
 *
 * @param message one line of plain text, the same for all of the item's marks
 */
record Mark(Item item, SourceLine line, String message) {

    /** Code hosts show only so many marks, so every item gets one before any gets a second. */
    static List<Mark> of(List<Item> items) {
        List<Mark> marks = new ArrayList<>();
        List<Mark> further = new ArrayList<>();
        for (Item item : items) {
            String message = message(item);
            item.locations().stream().limit(1).forEach(line -> marks.add(new Mark(item, line, message)));
            item.locations().stream().skip(1).forEach(line -> further.add(new Mark(item, line, message)));
        }
        marks.addAll(further);
        return marks;
    }

    /** It names the recorded place if the mark has to go on the model's file instead. */
    private static String message(Item item) {
        Set<String> marked = item.locations().stream().map(Mark::place).collect(Collectors.toSet());
        StringJoiner text = new StringJoiner(" ");
        text.add(item.program() + (item.backend().isEmpty() ? "" : " on " + item.backend()) + ":");
        text.add(item.message());
        item.occurrences().stream()
                .map(Occurrence::source)
                .filter(Objects::nonNull)
                .map(Mark::place)
                .filter(place -> !marked.contains(place))
                .findFirst()
                .ifPresent(place -> text.add("Called at " + place + "."));
        item.advice().forEach(text::add);
        return Line.of(text.toString()).plain();
    }

    private static String place(SourceLine source) {
        return source.file() + ":" + source.line();
    }
}
