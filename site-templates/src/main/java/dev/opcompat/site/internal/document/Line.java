package dev.opcompat.site.internal.document;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;

/** A run of inline text. Nothing in it is markup: each writer escapes every span. */
public record Line(List<Span> spans) {
    public static final Line EMPTY = new Line(List.of());

    public Line {
        spans = List.copyOf(spans);
    }

    /** How a span is shown. */
    public enum Style {
        PLAIN,
        CODE,
        /** A verdict or severity; its target is the id, which picks a colour. */
        STATUS,
        /** Its target is that of an {@link Href}. */
        LINK,
        /** Code that links a page with no Markdown twin, and so is a link only in HTML. */
        LOOKUP,
        /** Code that links another site. Its target is a URL with no space, bracket or bar in it. */
        URL
    }

    /** Control characters in the text are spelled out, so that it can neither end a line nor steer a terminal. */
    public record Span(Style style, String text, String target) {
        public Span {
            text = visible(text);
        }
    }

    public static Line of(String text) {
        return EMPTY.text(text);
    }

    public static Line ofCode(Object code) {
        return EMPTY.code(code);
    }

    public Line text(String text) {
        return with(new Span(Style.PLAIN, text, ""));
    }

    public Line code(Object code) {
        return with(new Span(Style.CODE, code.toString(), ""));
    }

    /** Each item as code, with plain text between them. */
    public Line codes(Collection<?> items, String separator) {
        List<Span> longer = new ArrayList<>(spans);
        for (Object item : items) {
            if (longer.size() > spans.size()) {
                longer.add(new Span(Style.PLAIN, separator, ""));
            }
            longer.add(new Span(Style.CODE, item.toString(), ""));
        }
        return new Line(longer);
    }

    public Line status(String label, String id) {
        return with(new Span(Style.STATUS, label, id));
    }

    public Line link(String text, String page) {
        return with(new Span(Style.LINK, text, page));
    }

    public Line lookup(Object code, String page) {
        return with(new Span(Style.LOOKUP, code.toString(), page));
    }

    public Line url(String code, String url) {
        return with(new Span(Style.URL, code, url));
    }

    public Line plus(Line other) {
        List<Span> longer = new ArrayList<>(spans);
        longer.addAll(other.spans);
        return new Line(longer);
    }

    public static Line join(List<Line> lines, String separator) {
        List<Span> spans = new ArrayList<>();
        for (Line line : lines) {
            if (!spans.isEmpty()) {
                spans.add(new Span(Style.PLAIN, separator, ""));
            }
            spans.addAll(line.spans);
        }
        return new Line(spans);
    }

    /** The first items as code, and how many more there are. */
    public static Line someCodes(List<?> items, int most) {
        return some(items.stream().map(Line::ofCode).toList(), most);
    }

    /** The same for any lines. */
    public static Line some(List<Line> items, int most) {
        Line shown = join(items.subList(0, Math.min(items.size(), most)), ", ");
        return items.size() > most ? shown.text(" and " + (items.size() - most) + " more") : shown;
    }

    /** The text with no styles. */
    public String plain() {
        StringBuilder text = new StringBuilder();
        for (Span span : spans) {
            text.append(span.text());
        }
        return text.toString();
    }

    private Line with(Span span) {
        List<Span> longer = new ArrayList<>(spans);
        longer.add(span);
        return new Line(longer);
    }

    /** The text with its control characters spelled out. */
    public static String visible(String text) {
        int first = 0;
        while (first < text.length() && isVisible(text.charAt(first))) {
            first++;
        }
        if (first == text.length()) {
            return text;
        }
        StringBuilder shown = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char c = text.charAt(index);
            shown.append(
                    isVisible(c) ? String.valueOf(c) : "\\u" + HexFormat.of().toHexDigits(c));
        }
        return shown.toString();
    }

    private static boolean isVisible(char c) {
        boolean breaksOrReorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
        return !Character.isISOControl(c) && !breaksOrReorders;
    }
}
