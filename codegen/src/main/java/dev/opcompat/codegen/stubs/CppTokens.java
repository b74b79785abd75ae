package dev.opcompat.codegen.stubs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Splits C++ source into words and punctuation. Comments, literals, directives and {@code #if 0} code yield none. */
final class CppTokens {
    /**
     * A word, {@code ::}, {@code ->} or one other character.
     *
     * @param conditional whether it is under an {@code #if} that may or may not hold
     */
    record Token(String text, int line, boolean conditional) {}

    /** What is known of the branch of an {@code #if} that is being read. */
    private enum Branch {
        COMPILED,
        UNKNOWN,
        /** Not compiled, but a later branch may be. */
        SKIPPED,
        /** Not compiled, as an earlier branch was. */
        PASSED
    }

    private static final List<String> RAW_STRING_PREFIXES = List.of("R", "LR", "uR", "UR", "u8R");

    private final String source;
    private final List<Token> tokens = new ArrayList<>();
    private final Deque<Branch> branches = new ArrayDeque<>();
    private int position;
    private int line = 1;

    private CppTokens(String source) {
        this.source = source;
    }

    static List<Token> of(String source) {
        return new CppTokens(source).readAll();
    }

    private List<Token> readAll() {
        while (position < source.length()) {
            int startLine = line;
            String text = next();
            if (text.equals("#")) {
                directive();
            } else if (!text.isBlank() && !branches.contains(Branch.SKIPPED) && !branches.contains(Branch.PASSED)) {
                tokens.add(new Token(text, startLine, branches.contains(Branch.UNKNOWN)));
            }
        }
        return tokens;
    }

    private void directive() {
        List<String> words = new ArrayList<>();
        while (position < source.length() && source.charAt(position) != '\n') {
            String word = next();
            if (!word.isBlank()) {
                words.add(word);
            }
        }
        if (words.isEmpty()) {
            return;
        }
        Branch tested = switch (String.join("", words.subList(1, words.size()))) {
            case "0", "(0)", "false" -> Branch.SKIPPED;
            case "1", "(1)", "true" -> Branch.COMPILED;
            default -> Branch.UNKNOWN;
        };
        switch (words.get(0)) {
            case "if", "ifdef", "ifndef" -> branches.push(tested);
            case "elif", "elifdef", "elifndef" -> nextBranch(tested);
            case "else" -> nextBranch(Branch.COMPILED);
            case "endif" -> branches.poll();
            default -> {}
        }
    }

    private void nextBranch(Branch tested) {
        if (!branches.isEmpty()) {
            branches.push(
                    switch (branches.pop()) {
                        case COMPILED, PASSED -> Branch.PASSED;
                        case SKIPPED -> tested;
                        case UNKNOWN -> Branch.UNKNOWN;
                    });
        }
    }

    /** Moves past one token and returns it; blank for what yields none. */
    private String next() {
        int start = position;
        char first = source.charAt(position);
        if (source.startsWith("//", position)) {
            moveTo(endOfLine(position, '\n'));
        } else if (source.startsWith("/*", position)) {
            movePast("*/", position + 2);
        } else if (source.startsWith("\\\n", position)) {
            moveTo(position + 2);
        } else if (first == '"' || first == '\'') {
            int end = endOfLine(position + 1, first);
            moveTo(end < source.length() && source.charAt(end) == first ? end + 1 : end);
        } else if (isWordCharacter(first)) {
            return word();
        } else {
            moveTo(position + (source.startsWith("::", position) || source.startsWith("->", position) ? 2 : 1));
            return source.substring(start, position);
        }
        return "";
    }

    private String word() {
        int start = position;
        boolean number = Character.isDigit(source.charAt(start));
        while (position < source.length()
                && (isWordCharacter(source.charAt(position)) || (number && source.charAt(position) == '\''))) {
            position++;
        }
        String word = source.substring(start, position);
        int open = RAW_STRING_PREFIXES.contains(word) && source.startsWith("\"", position)
                ? source.indexOf('(', position)
                : -1;
        if (open < 0) {
            return word;
        }
        movePast(")" + source.substring(position + 1, open) + "\"", open);
        return "";
    }

    private static boolean isWordCharacter(char c) {
        return Character.isLetterOrDigit(c) || c == '_';
    }

    /** The first line end or terminator that no backslash escapes. */
    private int endOfLine(int from, char terminator) {
        int end = from;
        while (end < source.length() && source.charAt(end) != '\n' && source.charAt(end) != terminator) {
            end += source.charAt(end) == '\\' ? 2 : 1;
        }
        return Math.min(end, source.length());
    }

    private void movePast(String terminator, int from) {
        int found = source.indexOf(terminator, from);
        moveTo(found < 0 ? source.length() : found + terminator.length());
    }

    private void moveTo(int end) {
        for (; position < end; position++) {
            if (source.charAt(position) == '\n') {
                line++;
            }
        }
    }
}
