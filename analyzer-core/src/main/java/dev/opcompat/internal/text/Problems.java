package dev.opcompat.internal.text;

import dev.opcompat.OpcompatException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Collects what is wrong with users' files, so that one run reports all of it. */
public final class Problems {
    private static final int MAX_QUOTED_LENGTH = 120;
    private static final int MOST_LISTED = 200;

    private record Problem(int line, String text) {}

    private final Map<String, List<Problem>> byFile = new LinkedHashMap<>();
    private int count;

    /** Adds a problem. The message is one or more sentences that name the offending value, without the place. */
    public void add(Location at, String message) {
        add(at.file(), new Problem(at.line(), at + ": " + message));
    }

    /** Runs a step that stops at its first problem, such as reading a file, and keeps that problem for later. */
    public <T> Optional<T> attempt(Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (OpcompatException e) {
            String message = String.valueOf(e.getMessage());
            add(message, new Problem(0, message));
            return Optional.empty();
        }
    }

    /** Runs a step that interprets one value, and keeps its failure as a problem at that value's place. */
    public <T> Optional<T> attempt(Location at, Supplier<T> step) {
        if (count > MOST_LISTED) {
            return Optional.empty(); // Its problem would not be shown, and suggestions are slow to find.
        }
        try {
            return Optional.of(step.get());
        } catch (OpcompatException e) {
            add(at, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private void add(String file, Problem problem) {
        count++;
        byFile.computeIfAbsent(file, unused -> new ArrayList<>()).add(problem);
    }

    public boolean isEmpty() {
        return byFile.isEmpty();
    }

    /** Each problem once, with its place in front: file by file as they were met, then by line. */
    public List<String> messages() {
        if (isEmpty()) {
            return List.of();
        }
        return byFile.values().stream()
                .flatMap(problems -> problems.stream().sorted(Comparator.comparingInt(Problem::line)))
                .map(Problem::text)
                .distinct()
                .toList();
    }

    /** Throws one exception whose message lists the problems, if there are any. */
    public void throwIfAny() {
        if (!isEmpty()) {
            List<String> messages = messages();
            String listed = String.join("\n", messages.subList(0, Math.min(messages.size(), MOST_LISTED)));
            throw new OpcompatException(count > MOST_LISTED ? listed + "\nCorrect these to see the rest." : listed);
        }
    }

    /** A user's value for a message: in quotes, on one line, of bounded length, with invisible characters shown. */
    public static String quote(String value) {
        StringBuilder quoted = new StringBuilder("'");
        value.codePoints().limit(MAX_QUOTED_LENGTH).forEach(c -> {
            boolean invisible = Character.isISOControl(c)
                    || Character.getType(c) == Character.FORMAT
                    || (Character.isSpaceChar(c) && c != ' ');
            quoted.append(invisible ? String.format("\\u%04x", c) : Character.toString(c));
        });
        return quoted + (value.codePointCount(0, value.length()) > MAX_QUOTED_LENGTH ? "...'" : "'");
    }
}
