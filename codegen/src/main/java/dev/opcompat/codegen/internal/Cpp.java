package dev.opcompat.codegen.internal;

import java.util.Locale;
import java.util.Set;

/** The ways in which a user's text may enter C++ source. Nothing else from a user's file does. */
public final class Cpp {
    private static final Set<String> KEYWORDS = Set.of("""
            alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t char8_t \
            class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
            decltype default delete do double dynamic_cast else enum explicit export extern false float for friend \
            goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private \
            protected public register reinterpret_cast requires return short signed sizeof static static_assert \
            static_cast struct switch template this thread_local throw true try typedef typeid typename union \
            unsigned using virtual void volatile wchar_t while xor xor_eq""".split(" "));

    private Cpp() {}

    /** Whether the text can name a namespace, class or enumerator. */
    public static boolean isIdentifier(String text) {
        return !text.isEmpty()
                && !Character.isDigit(text.charAt(0))
                && consistsOf(text, "")
                && !KEYWORDS.contains(text);
    }

    /**
     * Whether the text can stand unquoted in a macro's semicolon-separated list, and be the same text after the
     * preprocessor has made that list a string.
     */
    public static boolean fitsMacroList(String text) {
        return !text.isEmpty() && consistsOf(text, ":.-+<>");
    }

    /** Whether the text can stand between the quotes or angle brackets of an {@code #include}. */
    public static boolean fitsInclude(String text) {
        return !text.isEmpty() && consistsOf(text, "./-+ ") && !text.contains("//");
    }

    private static boolean consistsOf(String text, String punctuation) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (!(c < 0x80 && Character.isLetterOrDigit(c)) && c != '_' && punctuation.indexOf(c) < 0) {
                return false;
            }
        }
        return true;
    }

    /** A string literal that holds exactly this text. */
    public static String string(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean trigraph = c == '?' && i > 0 && text.charAt(i - 1) == '?';
            if (c == '"' || c == '\\' || trigraph) {
                literal.append('\\').append(c);
            } else if (c < ' ' || c == 0x7F) {
                literal.append(String.format(Locale.ROOT, "\\%03o", (int) c));
            } else {
                literal.append(c);
            }
        }
        return literal.append('"').toString();
    }
}
