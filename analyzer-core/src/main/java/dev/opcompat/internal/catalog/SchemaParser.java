package dev.opcompat.internal.catalog;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.catalog.Schema.Argument;
import dev.opcompat.internal.catalog.Schema.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads one schema. It accepts only text that prints back unchanged, which is also torchgen's rule. */
final class SchemaParser {
    private static final int MAX_TYPE_NESTING = 8;
    private static final int MAX_SIZE_DIGITS = 6;

    private final String text;
    private int position;

    SchemaParser(String text) {
        this.text = text;
    }

    Schema schema() {
        String namespace = "";
        String name = identifier("an operator name");
        if (skip("::")) {
            namespace = name;
            name = identifier("an operator name");
        }
        String overload = skip(".") ? identifier("an overload name") : "";
        expect("(");
        List<Argument> arguments = arguments();
        expect(" -> ");
        List<Result> results = results();
        if (position < text.length()) {
            throw expected("the end");
        }
        return new Schema(namespace, name, overload, arguments, results);
    }

    private List<Argument> arguments() {
        List<Argument> arguments = new ArrayList<>();
        if (skip(")")) {
            return arguments;
        }
        boolean keywordOnly = false;
        do {
            keywordOnly = keywordOnly || skip("*, ");
            SchemaType type = type();
            expect(" ");
            String name = identifier("an argument name");
            Optional<String> defaultValue = skip("=") ? Optional.of(defaultValue()) : Optional.empty();
            arguments.add(new Argument(type, name, defaultValue, keywordOnly));
        } while (skip(", "));
        if (!skip(")")) {
            throw expected("', ' or ')'");
        }
        return arguments;
    }

    private List<Result> results() {
        if (skip("()")) {
            return List.of();
        }
        if (!skip("(")) {
            return List.of(result());
        }
        List<Result> results = new ArrayList<>(List.of(result()));
        if (!skip(", ")) {
            throw expected("', ', as only several results take parentheses,");
        }
        do {
            results.add(result());
        } while (skip(", "));
        expect(")");
        return results;
    }

    private Result result() {
        return new Result(type(), skip(" ") ? identifier("a result name") : "");
    }

    private SchemaType type() {
        int start = position;
        do {
            identifier("a type");
        } while (skip("."));
        SchemaType type = new SchemaType.Named(text.substring(start, position), skip("(") ? alias() : "");
        for (int nesting = 0; nesting < MAX_TYPE_NESTING; nesting++) {
            if (skip("?")) {
                type = new SchemaType.Maybe(type);
            } else if (skip("[")) {
                type = new SchemaType.ListOf(type, size());
                expect("]");
            } else {
                break;
            }
        }
        return type;
    }

    private String alias() {
        int start = position;
        aliasSets();
        skip("!");
        if (skip(" -> ") && !skip("*")) {
            aliasSets();
        }
        String alias = text.substring(start, position);
        expect(")");
        return alias;
    }

    private void aliasSets() {
        do {
            identifier("an alias set");
        } while (skip("|"));
    }

    private OptionalInt size() {
        int start = position;
        if (peek() == '0') {
            throw expected("a list size above zero");
        }
        while (isDigit(peek()) && position - start < MAX_SIZE_DIGITS) {
            position++;
        }
        return position == start ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text, start, position, 10));
    }

    /** A default stays text; only its extent matters here. Commas inside brackets or quotes do not end it. */
    private String defaultValue() {
        int start = position;
        int depth = 0;
        while (position < text.length() && (depth > 0 || (peek() != ',' && peek() != ')'))) {
            char next = text.charAt(position++);
            switch (next) {
                case '[', '(' -> depth++;
                case ']', ')' -> depth--;
                case '"', '\'' -> skipQuoted(next);
                default -> {}
            }
        }
        if (position == start) {
            throw expected("a default value");
        }
        return text.substring(start, position);
    }

    private void skipQuoted(char quote) {
        while (position < text.length() && peek() != quote) {
            position = Math.min(position + (peek() == '\\' ? 2 : 1), text.length());
        }
        expect(String.valueOf(quote));
    }

    private String identifier(String what) {
        int start = position;
        if (!isLetter(peek())) {
            throw expected(what);
        }
        while (isLetter(peek()) || isDigit(peek())) {
            position++;
        }
        return text.substring(start, position);
    }

    private static boolean isLetter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private char peek() {
        return position < text.length() ? text.charAt(position) : '\0';
    }

    private boolean skip(String token) {
        boolean found = text.startsWith(token, position);
        if (found) {
            position += token.length();
        }
        return found;
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw expected("'" + token + "'");
        }
    }

    private OpcompatException expected(String what) {
        return new OpcompatException(
                "'" + text + "' is not an operator schema: expected " + what + " at column " + (position + 1) + ".");
    }
}
