package dev.opcompat.codegen.stubs;

import dev.opcompat.codegen.stubs.CppTokens.Token;
import dev.opcompat.internal.text.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A member function of the backend's class that C++ source defines: {@code Class::name(parameters)} and then a body.
 *
 * @param parameters the words of each parameter, without namespaces and {@code const}
 * @param conditional whether the preprocessor may leave it out
 */
record KernelDefinition(String name, List<List<String>> parameters, Location location, boolean conditional) {
    private static final Set<String> SPECIFIERS = Set.of("noexcept", "try", "(", ")", "true", "false");

    static List<KernelDefinition> findAll(String className, String source, String file) {
        List<Token> tokens = CppTokens.of(source);
        List<String> words = tokens.stream().map(Token::text).toList();
        Set<String> classNames = withAliases(className, words);
        List<KernelDefinition> definitions = new ArrayList<>();
        for (int i = 0; i + 3 < words.size(); i++) {
            if (classNames.contains(words.get(i))
                    && words.get(i + 1).equals("::")
                    && words.get(i + 3).equals("(")) {
                int close = closingParenthesis(words, i + 3);
                if (startsBody(words, close + 1)) {
                    Token name = tokens.get(i + 2);
                    List<List<String>> parameters = parameters(words.subList(i + 4, close));
                    definitions.add(new KernelDefinition(
                            name.text(), parameters, new Location(file, name.line()), name.conditional()));
                }
                i = close;
            }
        }
        return definitions;
    }

    /** Adds the names that {@code using Kernels = acme::Class;} gives the class. */
    private static Set<String> withAliases(String className, List<String> words) {
        Set<String> names = new HashSet<>(Set.of(className));
        String alias = "";
        for (int i = 2; i < words.size(); i++) {
            if (words.get(i).equals("=") && words.get(i - 2).equals("using")) {
                alias = words.get(i - 1);
            } else if (words.get(i).equals(";")) {
                if (!alias.isEmpty() && names.contains(words.get(i - 1))) {
                    names.add(alias);
                }
                alias = "";
            }
        }
        return names;
    }

    private static int closingParenthesis(List<String> words, int open) {
        int depth = 0;
        for (int i = open; i < words.size(); i++) {
            if (words.get(i).equals("(")) {
                depth++;
            } else if (words.get(i).equals(")") && --depth == 0) {
                return i;
            }
        }
        return words.size();
    }

    /** A call is followed by more of its expression. A definition is followed by its body, perhaps after a few words. */
    private static boolean startsBody(List<String> words, int from) {
        int i = from;
        if (i < words.size() && (words.get(i).equals("noexcept") || words.get(i).equals("try"))) {
            while (i < words.size() && SPECIFIERS.contains(words.get(i))) {
                i++;
            }
        }
        if (i < words.size() && words.get(i).equals("->")) {
            while (i < words.size() && !"(){};".contains(words.get(i))) {
                i++;
            }
        }
        return i < words.size() && words.get(i).equals("{");
    }

    /** Splits a parameter list at its commas, and drops namespaces and {@code const}. */
    static List<List<String>> parameters(List<String> words) {
        List<List<String>> parameters = new ArrayList<>();
        List<String> parameter = new ArrayList<>();
        int depth = 0;
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            boolean qualifier = i + 1 < words.size() && words.get(i + 1).equals("::");
            if (word.equals(",") && depth == 0) {
                parameters.add(parameter);
                parameter = new ArrayList<>();
            } else if ("<([".contains(word)) {
                depth++;
            } else if (">)]".contains(word)) {
                depth--;
            } else if (!qualifier && !word.equals("const") && Character.isJavaIdentifierPart(word.charAt(0))) {
                parameter.add(word);
            }
        }
        if (!parameter.isEmpty()) {
            parameters.add(parameter);
        }
        return parameters;
    }
}
