package dev.opcompat.site.internal.document;

import com.vladsch.flexmark.ast.HtmlBlock;
import com.vladsch.flexmark.ast.Text;
import com.vladsch.flexmark.ext.tables.TableBlock;
import com.vladsch.flexmark.ext.tables.TableCell;
import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.formatter.Formatter;
import com.vladsch.flexmark.parser.Parser;
import com.vladsch.flexmark.parser.ParserEmulationProfile;
import com.vladsch.flexmark.util.ast.Node;
import com.vladsch.flexmark.util.data.DataHolder;
import com.vladsch.flexmark.util.data.MutableDataSet;
import com.vladsch.flexmark.util.format.CharWidthProvider;
import com.vladsch.flexmark.util.misc.CharPredicate;
import com.vladsch.flexmark.util.sequence.BasedSequence;
import java.util.List;
import java.util.regex.Pattern;
import org.unbescape.html.HtmlEscape;

/**
 * Has flexmark format a document as GitHub-flavoured Markdown. Its formatter takes the text of a node for Markdown, so
 * a user's text is escaped here, and can only be text.
 */
public final class MarkdownWriter extends SyntaxTree {
    /** Cells that take no room are not padded to their column's width, which would use up a pull request's comment. */
    private static final CharWidthProvider NO_WIDTH = new CharWidthProvider() {
        @Override
        public int getSpaceWidth() {
            return 1;
        }

        @Override
        public int getCharWidth(char character) {
            return 1;
        }

        @Override
        public int getStringWidth(CharSequence cell, CharPredicate ignored) {
            return 0;
        }
    };

    private static final DataHolder OPTIONS = new MutableDataSet()
            .set(Parser.EXTENSIONS, List.of(TablesExtension.create()))
            .set(TablesExtension.FORMAT_TABLE_ADJUST_COLUMN_WIDTH, false)
            .set(TablesExtension.FORMAT_CHAR_WIDTH_PROVIDER, NO_WIDTH)
            .set(TablesExtension.FORMAT_TABLE_MIN_SEPARATOR_DASHES, 3)
            // Every renderer nests a list that is indented by four spaces.
            .set(Formatter.FORMATTER_EMULATION_PROFILE, ParserEmulationProfile.FIXED_INDENT)
            .set(Formatter.MAX_TRAILING_BLANK_LINES, 0)
            .toImmutable();
    private static final Formatter FORMATTER = Formatter.builder(OPTIONS).build();
    private static final String PUNCTUATION = "\\`*[]|~#$";

    /** What would open a list or draw a rule at the start of a line. */
    private static final Pattern BLOCK_MARKER = Pattern.compile("^(\\d*)([-+=]|(?<=\\d)[.)](?= |$))");

    /** Maven's site plugin takes a backend's id, such as {@code onnx@2.16}, for a mail address. GitHub does not. */
    private static final String PUNCTUATION_IN_PAGES = PUNCTUATION + "@";

    private final String punctuation;

    private MarkdownWriter(String punctuation) {
        this.punctuation = punctuation;
    }

    public static String write(List<Block> document) {
        return FORMATTER.render(new MarkdownWriter(PUNCTUATION).document(document, OPTIONS));
    }

    /** For a page of a site, which Maven's site plugin may render. */
    public static String writePage(List<Block> document) {
        return FORMATTER.render(new MarkdownWriter(PUNCTUATION_IN_PAGES).document(document, OPTIONS));
    }

    @Override
    void addLine(Line line, Node parent) {
        if (parent instanceof TableCell cell) {
            cell.setText(BasedSequence.of(inline(line, true)));
        } else {
            String text = inline(line, false).stripLeading();
            parent.appendChild(new Text(BLOCK_MARKER.matcher(text).replaceFirst("$1\\\\$2")));
        }
    }

    @Override
    void addTable(TableBlock table, Node parent) {
        parent.appendChild(table);
    }

    @Override
    void addFolded(Block.Folded folded, Node parent) {
        String summary = HtmlEscape.escapeHtml4Xml(Line.visible(folded.summary()));
        parent.appendChild(html("<details>\n<summary>" + summary + "</summary>"));
        addBlocks(folded.blocks(), parent);
        parent.appendChild(html("</details>"));
    }

    @Override
    void addAnchor(String id, Node parent) {
        parent.appendChild(html("<a id=\"" + Href.markdownAnchor(id) + "\"></a>"));
    }

    /** Markdown has no syntax of its own for folds and anchors. */
    private static Node html(String tags) {
        return new HtmlBlock(BasedSequence.of(tags + "\n"));
    }

    private String inline(Line line, boolean inTable) {
        StringBuilder out = new StringBuilder();
        for (Line.Span span : line.spans()) {
            String text = span.text();
            out.append(
                    switch (span.style()) {
                        case PLAIN -> escape(text);
                        // Renderers disagree on an escaped bar inside a code span, but not outside one.
                        case CODE, LOOKUP -> inTable && text.contains("|") ? escape(text) : code(text);
                        case STATUS -> "**" + escape(text) + "**";
                        case LINK -> "[" + escape(text) + "](" + new Href(span.target()).markdown() + ")";
                        case URL -> "[" + escape(text) + "](" + span.target() + ")";
                    });
        }
        return out.toString();
    }

    private static String code(String text) {
        if (text.isBlank()) {
            return text;
        }
        String fence = "`";
        while (text.contains(fence)) {
            fence += "`";
        }
        String padding = fence.length() > 1 ? " " : "";
        return fence + padding + text + padding + fence;
    }

    private String escape(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean afterWord = i > 0 && text.charAt(i - 1) < 128 && Character.isLetterOrDigit(text.charAt(i - 1));
            boolean insideWord = afterWord && i + 1 < text.length() && Character.isLetterOrDigit(text.charAt(i + 1));
            if (c == '<' || c == '>' || c == '&') {
                out.append(c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;");
            } else if (c == '@' && !afterWord) {
                out.append("@&#8203;"); // A zero-width space keeps GitHub from notifying that user.
            } else if (punctuation.indexOf(c) >= 0 || (c == '_' && !insideWord)) {
                out.append('\\').append(c);
            } else {
                out.append(c);
            }
        }
        return out.toString();
    }
}
