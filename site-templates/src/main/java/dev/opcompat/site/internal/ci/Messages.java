package dev.opcompat.site.internal.ci;

import dev.opcompat.report.CheckResult.Item;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.document.Line;
import java.util.Objects;
import java.util.StringJoiner;

/** The plain text that a code host shows beside a line. */
final class Messages {
    private Messages() {}

    /** One line. It names the recorded place if the mark has to go on the model's file instead. */
    static String of(Item item) {
        StringJoiner text = new StringJoiner(" ");
        text.add(item.program() + (item.backend().isEmpty() ? "" : " on " + item.backend()) + ":");
        text.add(item.message());
        item.occurrences().stream()
                .map(Occurrence::source)
                .filter(Objects::nonNull)
                .filter(source -> !item.locations().contains(source))
                .findFirst()
                .ifPresent(source -> text.add("Called at " + place(source) + "."));
        item.advice().forEach(text::add);
        return Line.of(text.toString()).plain();
    }

    private static String place(SourceLine source) {
        return source.file() + ":" + source.line();
    }
}
