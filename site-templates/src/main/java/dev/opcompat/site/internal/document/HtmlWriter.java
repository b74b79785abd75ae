package dev.opcompat.site.internal.document;

import com.vladsch.flexmark.ast.Code;
import com.vladsch.flexmark.ast.Link;
import com.vladsch.flexmark.ast.StrongEmphasis;
import com.vladsch.flexmark.ast.Text;
import com.vladsch.flexmark.ext.tables.TableBlock;
import com.vladsch.flexmark.ext.tables.TableCell;
import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.AttributeProvider;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.html.IndependentAttributeProviderFactory;
import com.vladsch.flexmark.html.renderer.AttributablePart;
import com.vladsch.flexmark.html.renderer.LinkResolverContext;
import com.vladsch.flexmark.html.renderer.NodeRenderingHandler;
import com.vladsch.flexmark.parser.Parser;
import com.vladsch.flexmark.util.ast.Document;
import com.vladsch.flexmark.util.ast.Node;
import com.vladsch.flexmark.util.data.DataHolder;
import com.vladsch.flexmark.util.data.MutableDataSet;
import com.vladsch.flexmark.util.html.MutableAttributes;
import com.vladsch.flexmark.util.sequence.BasedSequence;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Has flexmark render prose as the HTML that templates put into a page. A user's text can only be text in it. */
public final class HtmlWriter extends SyntaxTree {
    private static final DataHolder OPTIONS = new MutableDataSet()
            .set(Parser.EXTENSIONS, List.of(TablesExtension.create()))
            .set(HtmlRenderer.GENERATE_HEADER_ID, false)
            .toImmutable();

    private static final NodeRenderingHandler<Element> ELEMENTS =
            new NodeRenderingHandler<>(Element.class, (element, context, html) -> {
                element.attributes.forEach(html::attr);
                html.withAttr().tag(element.tag);
                context.renderChildren(element);
                html.closeTag(element.tag).line();
            });

    private static final HtmlRenderer RENDERER = HtmlRenderer.builder(OPTIONS)
            .nodeRendererFactory(options -> () -> Set.of(ELEMENTS))
            .attributeProviderFactory(new IndependentAttributeProviderFactory() {
                @Override
                public AttributeProvider apply(LinkResolverContext context) {
                    return HtmlWriter::addAttributes;
                }
            })
            .build();

    /** What Markdown has no node for: a fold, an anchor, or the frame of a table. */
    private static final class Element extends com.vladsch.flexmark.util.ast.Block {
        private final String tag;
        private final Map<String, String> attributes;

        Element(String tag, Map<String, String> attributes) {
            this.tag = tag;
            this.attributes = new TreeMap<>(attributes);
        }

        @Override
        public BasedSequence[] getSegments() {
            return EMPTY_SEGMENTS;
        }
    }

    private HtmlWriter() {}

    public static String write(List<Block> blocks) {
        return RENDERER.render(new HtmlWriter().document(blocks, OPTIONS));
    }

    /** With no paragraph around it. */
    public static String inline(Line line) {
        Document document = new Document(OPTIONS, BasedSequence.NULL);
        new HtmlWriter().addLine(line, document);
        return RENDERER.render(document).stripTrailing();
    }

    /** What the stylesheet, the script and screen readers go by. */
    private static void addAttributes(Node node, AttributablePart part, MutableAttributes attributes) {
        if (node instanceof StrongEmphasis status) {
            attributes.addValue("class", "status " + status.getText());
        } else if (node instanceof TableCell cell) {
            if (cell.isHeader()) {
                attributes.addValue("scope", "col");
            }
            if (cell.getAlignment() == TableCell.Alignment.RIGHT) {
                attributes.remove("align");
                attributes.addValue("class", "number");
            }
        }
    }

    @Override
    void addLine(Line line, Node parent) {
        for (Line.Span span : line.spans()) {
            String text = span.text();
            parent.appendChild(
                    switch (span.style()) {
                        case PLAIN -> new Text(literal(text));
                        case CODE -> code(text);
                        case STATUS -> status(text, span.target());
                        case LINK -> link(new Href(span.target()).html(), new Text(literal(text)));
                        case LOOKUP -> link(new Href(span.target()).html(), code(text));
                        case URL -> link(span.target(), code(text));
                    });
        }
    }

    private static Node code(String text) {
        Code code = new Code();
        code.setText(BasedSequence.of(text));
        return code;
    }

    /** Only a node's children are shown, so its own text can carry the class to {@link #addAttributes}. */
    private static Node status(String label, String tone) {
        StrongEmphasis status = new StrongEmphasis();
        status.setText(BasedSequence.of(tone));
        status.appendChild(new Text(literal(label)));
        return status;
    }

    private static Node link(String href, Node content) {
        Link link = new Link();
        // The renderer leaves whatever looks like an entity in an attribute unescaped.
        link.setUrl(BasedSequence.of(literal(href.replace("&", "&amp;"))));
        link.appendChild(content);
        return link;
    }

    /** The renderer reads backslashes and entities in a text or an address as Markdown does. */
    private static String literal(String text) {
        return text.replace("\\", "\\\\").replace("&", "\\&");
    }

    /** What scrolls sideways must be reachable by keyboard. */
    @Override
    void addTable(TableBlock table, Node parent) {
        added(new Element("div", Map.of("class", "scrolls", "tabindex", "0")), parent)
                .appendChild(table);
    }

    @Override
    void addFolded(Block.Folded folded, Node parent) {
        Node details = added(new Element("details", Map.of()), parent);
        addLine(Line.of(folded.summary()), added(new Element("summary", Map.of()), details));
        addBlocks(folded.blocks(), details);
    }

    @Override
    void addAnchor(String id, Node parent) {
        parent.appendChild(new Element("a", Map.of("id", id)));
    }
}
