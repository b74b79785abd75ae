package dev.opcompat.it.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads a fuzzer's bytes as edits to a real graph. Nearly every change to JSON's own bytes is a syntax error, which
 * would test Jackson and never reach a verdict.
 */
final class JsonEdits {
    static final int BYTES_PER_EDIT = 5;

    private static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[-+.\\w]++|\\S");
    private static final int MOST_TOKENS = 50_000;
    private static final List<String> ODD_VALUES = List.of(
            "null",
            "[]",
            "{}",
            "true",
            "false",
            "NaN",
            "1e99",
            "\"\"",
            "\".\"",
            "\"a:b/../c\"",
            "\"\\u0000\\n\"",
            "\"\\ud800\"",
            "\"<\u0130|`'\\\"\"");
    private static final List<String> NUMBERS =
            List.of("0 1 2 3 5 7 9 12 -1 -2 64 2147483648 4611686018427387904 9223372036854775807 -9223372036854775808"
                    .split(" "));

    private final List<List<String>> graphs;
    private final List<String> strings;
    private final List<String> operators;

    /** An edit may put in any string of any of the graphs, or any of the operators. */
    JsonEdits(List<String> texts, List<String> operators) {
        this.graphs = texts.stream().map(JsonEdits::tokensOf).toList();
        Set<String> all = new LinkedHashSet<>();
        graphs.forEach(tokens -> tokens.stream().filter(JsonEdits::isString).forEach(all::add));
        this.strings = List.copyOf(all);
        this.operators = operators;
    }

    /** The first byte picks the graph. Each edit is then a kind, a place and a choice. */
    String apply(byte[] input) {
        List<String> tokens = new ArrayList<>(pick(graphs, input.length == 0 ? 0 : input[0]));
        ByteBuffer edits = ByteBuffer.wrap(input).position(Math.min(1, input.length));
        while (edits.remaining() >= BYTES_PER_EDIT && tokens.size() < MOST_TOKENS) {
            edit(tokens, edits.get(), edits.getChar(), edits.getChar());
        }
        return String.join("", tokens);
    }

    private void edit(List<String> tokens, int kind, int place, int choice) {
        List<Integer> values = valueStarts(tokens);
        int at = pick(values, place);
        List<String> value = valueAt(tokens, at);
        switch (Math.floorMod(kind, 8)) {
            case 0 -> replace(value, tokensOf(pick(ODD_VALUES, choice)));
            case 1 -> replace(value, List.of(isString(tokens.get(at)) ? pick(strings, choice) : pick(NUMBERS, choice)));
            case 2 -> remove(tokens, at, value.size());
            case 3 -> repeat(tokens, at, value);
            case 4 -> replaceOperator(tokens, place, choice);
            case 5 -> renameEverywhere(tokens, tokens.get(at), choice);
            case 6 -> replace(value, alike(tokens, at, tokens, choice));
            default -> replace(value, alike(tokens, at, pick(graphs, choice >> 8), choice));
        }
    }

    private void replaceOperator(List<String> tokens, int place, int choice) {
        List<Integer> targets = valueStarts(tokens).stream()
                .filter(at -> keyOf(tokens, at).equals("\"target\""))
                .toList();
        if (!targets.isEmpty()) {
            replace(valueAt(tokens, pick(targets, place)), List.of('"' + pick(operators, choice) + '"'));
        }
    }

    /** A name that changes in every place leaves the graph whole. */
    private static void renameEverywhere(List<String> tokens, String name, int choice) {
        String other = pick(ODD_VALUES.stream().filter(JsonEdits::isString).toList(), choice);
        tokens.replaceAll(token -> isString(name) && token.equals(name) ? other : token);
    }

    /** Another value under the same key, which is likely to fit. */
    private static List<String> alike(List<String> tokens, int at, List<String> source, int choice) {
        List<Integer> others = valueStarts(source).stream()
                .filter(other -> keyOf(source, other).equals(keyOf(tokens, at)))
                .toList();
        return List.copyOf(others.isEmpty() ? valueAt(tokens, at) : valueAt(source, pick(others, choice)));
    }

    private static void remove(List<String> tokens, int at, int length) {
        if (at > 0) {
            int start = keyOf(tokens, at).isEmpty() ? at : at - 2;
            int end = at + length;
            if (tokens.get(end).equals(",")) {
                end++;
            } else if (tokens.get(start - 1).equals(",")) {
                start--;
            }
            tokens.subList(start, end).clear();
        }
    }

    private static void repeat(List<String> tokens, int at, List<String> value) {
        if (at > 0 && keyOf(tokens, at).isEmpty()) {
            List<String> copy = new ArrayList<>(value);
            copy.add(",");
            tokens.addAll(at, copy);
        }
    }

    private static List<String> tokensOf(String text) {
        return TOKEN.matcher(text).results().map(MatchResult::group).toList();
    }

    private static List<Integer> valueStarts(List<String> tokens) {
        List<Integer> starts = new ArrayList<>();
        for (int at = 0; at < tokens.size(); at++) {
            boolean isKey = at + 1 < tokens.size() && tokens.get(at + 1).charAt(0) == ':';
            if (!isKey && "]}:,".indexOf(tokens.get(at).charAt(0)) < 0) {
                starts.add(at);
            }
        }
        return starts;
    }

    private static List<String> valueAt(List<String> tokens, int start) {
        int end = start;
        int depth = 0;
        do {
            char first = tokens.get(end++).charAt(0);
            depth += first == '[' || first == '{' ? 1 : first == ']' || first == '}' ? -1 : 0;
        } while (depth > 0);
        return tokens.subList(start, end);
    }

    private static String keyOf(List<String> tokens, int value) {
        return value >= 2 && tokens.get(value - 1).equals(":") ? tokens.get(value - 2) : "";
    }

    private static void replace(List<String> value, List<String> replacement) {
        value.clear();
        value.addAll(replacement);
    }

    private static boolean isString(String token) {
        return token.charAt(0) == '"';
    }

    private static <T> T pick(List<T> choices, int choice) {
        return choices.get(Math.floorMod(choice, choices.size()));
    }
}
