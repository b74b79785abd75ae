package dev.opcompat.site.internal.document;

import com.vladsch.flexmark.ast.AutoLink;
import com.vladsch.flexmark.ast.FencedCodeBlock;
import com.vladsch.flexmark.ast.Heading;
import com.vladsch.flexmark.ast.HtmlBlockBase;
import com.vladsch.flexmark.ast.HtmlInlineBase;
import com.vladsch.flexmark.ast.Image;
import com.vladsch.flexmark.ast.ImageRef;
import com.vladsch.flexmark.ast.InlineLinkNode;
import com.vladsch.flexmark.ast.Reference;
import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.parser.Parser;
import com.vladsch.flexmark.util.ast.Document;
import com.vladsch.flexmark.util.ast.Node;
import com.vladsch.flexmark.util.data.DataHolder;
import com.vladsch.flexmark.util.data.MutableDataSet;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A user's Markdown about a model, tamed so that both twins can hold it: raw HTML is text, an image is a link, a link
 * that does not lead to the web or to a mail address is its text, and headings rank below the page's own.
 */
public record Notes(String markdown, String html) {
    private static final DataHolder OPTIONS = new MutableDataSet()
            .set(Parser.EXTENSIONS, List.of(TablesExtension.create()))
            .set(HtmlRenderer.ESCAPE_HTML, true)
            .toImmutable();
    private static final Parser PARSER = Parser.builder(OPTIONS).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder(OPTIONS).build();
    private static final Pattern SAFE_URL = Pattern.compile("(?i)(https?://|mailto:).*");

    /** Colours and other control characters come with a pasted log. One NUL would make Git take the twin for binary. */
    private static final Pattern TERMINAL_CODES = Pattern.compile("\\e\\[[\\d;]*+m|[\\p{Cc}&&[^\\n\\t]]");

    private static final int TOP_HEADING = 3;
    /** Taming one construct can uncover another. Honest text needs two or three rounds. */
    private static final int MOST_ROUNDS = 8;

    /** Links, tags and table cells can take the parser time that grows with the square of their number. */
    private static final int MOST_MARKS = 2000;

    private record Edit(int start, int end, String replacement) {
        static Edit of(Node node, String replacement) {
            return new Edit(node.getStartOffset(), node.getEndOffset(), replacement);
        }
    }

    public static Notes of(String source) {
        String text = TERMINAL_CODES
                        .matcher(source.replaceAll("\r\n?", "\n"))
                        .replaceAll("")
                        .stripTrailing() + "\n";
        if (text.chars().filter(c -> c == '[' || c == '<' || c == '|').count() > MOST_MARKS) {
            return verbatim(text);
        }
        try {
            String tamed = edited(text, headingEdits(PARSER.parse(text)));
            for (int round = 0; round < MOST_ROUNDS; round++) {
                Document document = PARSER.parse(tamed);
                List<Edit> edits = safetyEdits(document, tamed);
                if (edits.isEmpty()) {
                    return new Notes(tamed + missingFence(document), RENDERER.render(document));
                }
                tamed = edited(tamed, edits);
            }
            return verbatim(text);
        } catch (StackOverflowError nestedTooDeeply) {
            return verbatim(text);
        }
    }

    private static Notes verbatim(String text) {
        String fence = "```";
        while (text.contains(fence)) {
            fence += fence;
        }
        String markdown = fence + "\n" + text + fence + "\n";
        return new Notes(markdown, RENDERER.render(PARSER.parse(markdown)));
    }

    private static List<Edit> headingEdits(Document document) {
        List<Heading> headings = new ArrayList<>();
        for (Node node : document.getDescendants()) {
            if (node instanceof Heading heading) {
                headings.add(heading);
            }
        }
        int shift = TOP_HEADING
                - headings.stream().mapToInt(Heading::getLevel).min().orElse(TOP_HEADING);
        return headings.stream()
                .map(heading -> Edit.of(
                        heading,
                        "#".repeat(Math.min(6, heading.getLevel() + shift)) + " "
                                + heading.getText().toString().replace('\n', ' ')))
                .toList();
    }

    private static List<Edit> safetyEdits(Document document, String text) {
        List<Edit> edits = new ArrayList<>();
        for (Node node : document.getDescendants()) {
            if (node instanceof HtmlBlockBase || node instanceof HtmlInlineBase || isUnsafeAutoLink(node)) {
                edits.add(Edit.of(
                        node,
                        text.substring(node.getStartOffset(), node.getEndOffset())
                                .replace("<", "&lt;")));
            } else if (node instanceof InlineLinkNode link
                    && !SAFE_URL.matcher(link.getUrl()).matches()) {
                edits.add(Edit.of(node, link.getText().toString()));
            } else if (node instanceof Image || node instanceof ImageRef) {
                edits.add(new Edit(node.getStartOffset(), node.getStartOffset() + 1, ""));
            } else if (node instanceof Reference reference
                    && !SAFE_URL.matcher(reference.getUrl()).matches()) {
                edits.add(Edit.of(node, ""));
            }
        }
        return edits;
    }

    private static boolean isUnsafeAutoLink(Node node) {
        return node instanceof AutoLink link
                && !SAFE_URL.matcher(link.getText()).matches();
    }

    /** An edit inside an earlier one is left to the next round. */
    private static String edited(String text, List<Edit> edits) {
        StringBuilder out = new StringBuilder();
        int done = 0;
        for (Edit edit : edits) {
            if (edit.start() >= done) {
                out.append(text, done, edit.start()).append(edit.replacement());
                done = edit.end();
            }
        }
        return out.append(text, done, text.length()).toString();
    }

    /** A code block that is never closed would swallow the rest of the twin. */
    private static String missingFence(Document document) {
        return document.getLastChild() instanceof FencedCodeBlock code
                        && code.getClosingMarker().isEmpty()
                ? code.getOpeningMarker() + "\n"
                : "";
    }
}
