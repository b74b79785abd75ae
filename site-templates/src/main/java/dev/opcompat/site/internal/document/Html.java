package dev.opcompat.site.internal.document;

import com.google.errorprone.annotations.CompileTimeConstant;

/** HTML that is being written. Markup comes from literals, and each value that goes into it is escaped. */
public final class Html {
    private static final String HOLE = "{}";

    private final StringBuilder out = new StringBuilder();

    /**
     * Adds markup with a value in each <code>{}</code>. A {@link Line} keeps its styles, and anything else is text.
     *
     * @param markup a literal whose attributes are in double quotes
     */
    public Html add(@CompileTimeConstant String markup, Object... values) {
        int done = 0;
        for (Object value : values) {
            int hole = markup.indexOf(HOLE, done);
            if (hole < 0) {
                throw new IllegalArgumentException("More values than holes in " + markup);
            }
            out.append(markup, done, hole)
                    .append(value instanceof Line line ? HtmlWriter.inline(line) : escape(value.toString()));
            done = hole + HOLE.length();
        }
        String rest = markup.substring(done);
        if (rest.contains(HOLE)) {
            throw new IllegalArgumentException("More holes than values in " + markup);
        }
        out.append(rest);
        return this;
    }

    /** Adds what is HTML already, as it is. */
    public Html addWritten(String html) {
        out.append(html);
        return this;
    }

    /** Makes text safe in an element or a double-quoted attribute, of HTML or of SVG. */
    public static String escape(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
