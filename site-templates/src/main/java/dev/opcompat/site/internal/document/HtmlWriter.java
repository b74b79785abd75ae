package dev.opcompat.site.internal.document;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** Writes a document as a page, through Thymeleaf templates that escape all text. */
public final class HtmlWriter {
    /** The file, at the site's root, that every page links. */
    public static final String STYLESHEET = "opcompat.css";

    private static final String TEMPLATES = "dev/opcompat/site/templates/";

    private final TemplateEngine engine = new TemplateEngine();

    public HtmlWriter() {
        ClassLoaderTemplateResolver templates = new ClassLoaderTemplateResolver(HtmlWriter.class.getClassLoader());
        templates.setPrefix(TEMPLATES);
        templates.setSuffix(".html");
        templates.setTemplateMode(TemplateMode.HTML);
        templates.setCharacterEncoding("UTF-8");
        engine.setTemplateResolver(templates);
    }

    /**
     * One whole page, titled by the document's first heading.
     *
     * @param root the way from the page's folder to the site's root: empty, or ending in a slash
     */
    public String write(List<Block> document, String root) {
        String title = document.get(0) instanceof Block.Heading heading
                ? heading.line().plain()
                : "";
        Map<String, Object> variables =
                Map.of("title", title, "document", document, "root", root, "kinds", new Kinds());
        return engine.process("page", new Context(Locale.ROOT, variables));
    }

    public static String stylesheet() {
        try (InputStream in = HtmlWriter.class.getResourceAsStream("/" + TEMPLATES + STYLESHEET)) {
            return new String(Objects.requireNonNull(in).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Tells templates a block's type, as Thymeleaf does not let them ask an object for its class. */
    public static final class Kinds {
        public String of(Block block) {
            return block.getClass().getSimpleName();
        }
    }
}
