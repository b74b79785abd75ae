package dev.opcompat.site.internal.content;

import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Links each term of the glossary the first time that it is met. One instance serves a page, or a card that stands alone. */
public final class TermLinks {
    private static final Map<String, String> IDS_BY_SPELLING = idsBySpelling();

    /** The longest spelling wins. A term within a name, as in {@code no-converter} or {@code kernel.py}, is none. */
    private static final Pattern TERM = Pattern.compile(
            IDS_BY_SPELLING.keySet().stream()
                    .sorted(Comparator.comparingInt(String::length).reversed())
                    .collect(Collectors.joining("|", "(?<![\\w./-])(?:", ")(?![\\w@/-]|\\.\\w)")),
            Pattern.CASE_INSENSITIVE);

    private final String root;
    private final Set<String> met = new HashSet<>();

    /** The root is the way from the page's folder to the site's root. */
    public TermLinks(String root) {
        this.root = root;
    }

    private static Map<String, String> idsBySpelling() {
        Map<String, String> ids = new HashMap<>();
        for (Glossary.Topic topic : Glossary.TOPICS) {
            for (Glossary.Term term : topic.terms()) {
                term.spellings().forEach(spelling -> ids.put(spelling.toLowerCase(Locale.ROOT), term.id()));
            }
        }
        return Map.copyOf(ids);
    }

    /** Only paragraphs get links: in a table or a fold, a reader may never see the first. */
    public List<Block> in(List<Block> blocks) {
        return blocks.stream()
                .map(block -> block instanceof Block.Paragraph text ? new Block.Paragraph(in(text.line())) : block)
                .toList();
    }

    public Line in(Line line) {
        List<Line.Span> spans = new ArrayList<>();
        for (Line.Span span : line.spans()) {
            spans.addAll(span.style() == Line.Style.PLAIN ? linked(span.text()).spans() : List.of(span));
        }
        return new Line(spans);
    }

    private Line linked(String text) {
        Line line = Line.EMPTY;
        int done = 0;
        Matcher found = TERM.matcher(text);
        while (found.find()) {
            String id = IDS_BY_SPELLING.get(found.group().toLowerCase(Locale.ROOT));
            if (id != null && met.add(id)) {
                line = line.text(text.substring(done, found.start()))
                        .link(found.group(), root + Glossary.PAGE + "#" + id);
                done = found.end();
            }
        }
        return line.text(text.substring(done));
    }
}
