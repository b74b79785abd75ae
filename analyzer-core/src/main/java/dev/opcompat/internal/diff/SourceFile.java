package dev.opcompat.internal.diff;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.text.TextFiles;
import dev.opcompat.report.SourceLine;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A Python file of the checkout, read once however many calls are looked up in it. */
final class SourceFile {
    private final List<String> lines;
    private final Map<String, TreeSet<Integer>> numbersByCode = new HashMap<>();

    SourceFile(Path file) {
        lines = linesOf(file);
        for (int number = 1; number <= lines.size(); number++) {
            numbersByCode
                    .computeIfAbsent(lines.get(number - 1).strip(), unused -> new TreeSet<>())
                    .add(number);
        }
    }

    private static List<String> linesOf(Path file) {
        try {
            return TextFiles.readLeniently(file).lines().toList();
        } catch (OpcompatException e) {
            return List.of(); // An unreadable source file is no reason to fail a check.
        }
    }

    /** The number of the line with the recorded code that is nearest to where it was; of two, the earlier. */
    Optional<Integer> find(SourceLine recorded) {
        TreeSet<Integer> numbers = recorded.code().isEmpty() ? null : numbersByCode.get(recorded.code());
        return numbers == null
                ? Optional.empty()
                : Stream.of(numbers.floor(recorded.line()), numbers.ceiling(recorded.line()))
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingInt(number -> Math.abs(number - recorded.line())));
    }

    /** The same line with its code as it stands here, indented. */
    SourceLine asWritten(SourceLine line) {
        boolean isHere = line.line() >= 1 && line.line() <= lines.size();
        return isHere
                ? new SourceLine(
                        line.file(), line.line(), lines.get(line.line() - 1).stripTrailing())
                : line;
    }
}
