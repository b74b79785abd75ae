package dev.opcompat.internal.text;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds the names that a user probably meant. */
public final class Suggestions {
    private static final int MAX_SUGGESTIONS = 3;
    private static final int MAX_EDITS = 3;
    private static final int CHARACTERS_PER_EDIT = 4;

    private Suggestions() {}

    /** A sentence to append to a message, such as {@code " Did you mean 'abs'?"}; empty if no name is close. */
    public static String didYouMean(String typed, Collection<String> names) {
        return ask(closest(typed, names));
    }

    /** The same sentence for names that the caller chose. */
    public static String ask(List<String> names) {
        if (names.isEmpty()) {
            return "";
        }
        int last = names.size() - 1;
        String others = last == 0 ? "" : "'" + String.join("', '", names.subList(0, last)) + "' or ";
        return " Did you mean " + others + "'" + names.get(last) + "'?";
    }

    /**
     * The few names, sorted, that take the fewest edits, if those are few for a word of this length. Case, dashes,
     * underscores and spaces count for nothing, so {@code cppNamespace} finds {@code cpp_namespace}.
     */
    public static List<String> closest(String typed, Collection<String> names) {
        String wanted = letters(typed);
        int fewest = Math.min(MAX_EDITS, Math.max(1, wanted.length() / CHARACTERS_PER_EDIT));
        List<String> closest = new ArrayList<>();
        for (String name : names) {
            String candidate = letters(name);
            if (Math.abs(candidate.length() - wanted.length()) > fewest) {
                continue;
            }
            int edits = edits(wanted, candidate);
            if (edits < fewest) {
                fewest = edits;
                closest.clear();
            }
            if (edits == fewest) {
                closest.add(name);
            }
        }
        return closest.stream().distinct().sorted().limit(MAX_SUGGESTIONS).toList();
    }

    /** Whether they differ at most in case, dashes, underscores and spaces. */
    public static boolean isSameWord(String one, String other) {
        return letters(one).equals(letters(other));
    }

    private static String letters(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
    }

    /** Insertions, deletions, substitutions, and swaps of neighbours. */
    private static int edits(String from, String to) {
        int[][] cost = new int[from.length() + 1][to.length() + 1];
        for (int i = 0; i <= from.length(); i++) {
            for (int j = 0; j <= to.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int substitution = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(substitution, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[from.length()][to.length()];
    }
}
