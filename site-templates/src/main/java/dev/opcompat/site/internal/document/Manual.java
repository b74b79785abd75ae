package dev.opcompat.site.internal.document;

import com.fasterxml.jackson.databind.json.JsonMapper;
import com.vladsch.flexmark.ast.Heading;
import com.vladsch.flexmark.ast.Link;
import com.vladsch.flexmark.ext.tables.TableBlock;
import com.vladsch.flexmark.ext.tables.TablesExtension;
import com.vladsch.flexmark.html.AttributeProvider;
import com.vladsch.flexmark.html.HtmlRenderer;
import com.vladsch.flexmark.html.IndependentAttributeProviderFactory;
import com.vladsch.flexmark.html.renderer.LinkResolverContext;
import com.vladsch.flexmark.parser.Parser;
import com.vladsch.flexmark.util.ast.Document;
import com.vladsch.flexmark.util.ast.Node;
import com.vladsch.flexmark.util.ast.TextCollectingVisitor;
import com.vladsch.flexmark.util.data.DataHolder;
import com.vladsch.flexmark.util.data.MutableDataSet;
import com.vladsch.flexmark.util.sequence.BasedSequence;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.internal.io.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/**
 * The pages of the manual that the reader of a report needs. The manual has no address to link to, so each site holds
 * them, as chapters of one page. The build renders them.
 */
public final class Manual {
    /** Without an extension. */
    public static final String PAGE = "manual";

    /** The names of their files, which are also their anchors. */
    public static final List<String> CHAPTERS = List.of(
            "reading-a-report",
            "backends",
            "fixes",
            "onnx",
            "executorch",
            "litert",
            "coreml",
            "openvino",
            "dry-run",
            "coverage");

    private static final String RENDERED = "manual.json";

    /** One page of the manual. The anchors of its headings start with its id and a dot. */
    public record Chapter(String id, String title, Text text) {}

    /** What stands below a chapter's title. */
    public record Text(String html) {}

    /** A wide table scrolls sideways, and so must be reachable by keyboard. */
    private static final class ScrollingTables extends IndependentAttributeProviderFactory {
        @Override
        public AttributeProvider apply(LinkResolverContext context) {
            return (node, part, attributes) -> {
                if (node instanceof TableBlock) {
                    attributes.addValue("tabindex", "0");
                }
            };
        }
    }

    private Manual() {}

    public static List<Chapter> chapters() {
        byte[] json = Objects.requireNonNull(OperatorLines.resource(Manual.class, RENDERED));
        return List.of(OperatorLines.read(json, 0, Chapter[].class));
    }

    /** The build runs this, with the manual's folder and the root of the compiled classes. */
    public static void main(String[] args) throws IOException {
        List<Chapter> chapters = new ArrayList<>();
        for (String id : CHAPTERS) {
            chapters.add(render(id, Files.readString(Path.of(args[0], id + ".md"))));
        }
        Path folder = Path.of(args[1], Manual.class.getPackageName().replace('.', '/'));
        OutputFiles.write(folder.resolve(RENDERED), new JsonMapper().writeValueAsString(chapters));
    }

    /** The Markdown starts with its title. */
    static Chapter render(String id, String markdown) {
        DataHolder options = new MutableDataSet()
                .set(Parser.EXTENSIONS, List.of(TablesExtension.create()))
                .set(HtmlRenderer.RENDER_HEADER_ID, true);
        Document document = Parser.builder(options).build().parse(markdown);
        Node title = Objects.requireNonNull(document.getFirstChild());
        title.unlink();
        List<Node> nodes = new ArrayList<>();
        document.getDescendants().forEach(nodes::add);
        for (Node node : nodes) {
            if (node instanceof Heading heading) {
                heading.setLevel(heading.getLevel() + 1);
                heading.setAnchorRefId(id + "." + anchorOf(heading));
            } else if (node instanceof Link link && !link.getUrl().startsWith("https://")) {
                relink(link, id);
            }
        }
        String html = HtmlRenderer.builder(options)
                .attributeProviderFactory(new ScrollingTables())
                .build()
                .render(document);
        return new Chapter(id, textOf(title), new Text(html));
    }

    /** A link to a page that is no chapter keeps only its text. */
    private static void relink(Link link, String chapter) {
        String[] target = link.getUrl().toString().split("#", 2);
        String page = target[0].isEmpty() ? chapter : target[0].replaceFirst("\\.md$", "");
        if (CHAPTERS.contains(page)) {
            link.setUrl(BasedSequence.of("#" + page + (target.length > 1 ? "." + target[1] : "")));
            return;
        }
        for (Node child = link.getFirstChild(); child != null; child = link.getFirstChild()) {
            link.insertBefore(child);
        }
        link.unlink();
    }

    /** As GitHub names it, which is how the manual links to it. */
    private static String anchorOf(Heading heading) {
        return textOf(heading)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
    }

    private static String textOf(Node node) {
        return new TextCollectingVisitor().collectAndGetText(node).strip();
    }
}
