package dev.opcompat.site.internal.content;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.opcompat.site.internal.document.Line;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** The terms of a report, from {@code glossary.json}. The site's glossary and the manual's are both made from it. */
public final class Glossary {
    /** Its path from the site's root, without an extension. */
    public static final String PAGE = "glossary";

    public static final List<Topic> TOPICS = read();

    /** Terms that belong together. */
    public record Topic(String title, List<Term> terms) {}

    /**
     * One term.
     *
     * @param id its anchor, which must stay
     * @param spellings what links to it in a sentence; none for a word that is too common for that
     * @param meaning with backticks around code
     */
    public record Term(String id, String name, List<String> spellings, String meaning) {
        public Line line() {
            Line line = Line.EMPTY;
            String[] parts = meaning.split("`", -1);
            for (int at = 0; at < parts.length; at++) {
                line = at % 2 == 0 ? line.text(parts[at]) : line.code(parts[at]);
            }
            return line;
        }
    }

    private Glossary() {}

    private static List<Topic> read() {
        try (InputStream json = Glossary.class.getResourceAsStream("glossary.json")) {
            return List.copyOf(new JsonMapper().readValue(json, new TypeReference<List<Topic>>() {}));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
