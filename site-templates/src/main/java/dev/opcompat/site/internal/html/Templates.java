package dev.opcompat.site.internal.html;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.text.TextFiles;
import dev.opcompat.site.internal.content.TermLinks;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.pages.Badge;
import dev.opcompat.site.internal.pages.Page;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.IEngineConfiguration;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.exceptions.TemplateEngineException;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.templateresolver.AbstractConfigurableTemplateResolver;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;
import org.thymeleaf.templateresolver.FileTemplateResolver;
import org.thymeleaf.templateresource.FileTemplateResource;
import org.thymeleaf.templateresource.ITemplateResource;
import org.thymeleaf.templateresource.StringTemplateResource;

/**
 * The Thymeleaf templates of one site. Each is looked for in the user's folder and then among the bundled ones, and is
 * parsed once. Thread-safe.
 */
public final class Templates {
    private static final String BUNDLED = "dev/opcompat/site/templates/";

    private final TemplateEngine engine = new TemplateEngine();
    private final @Nullable Path folder;
    private final Map<String, Object> siteVariables;

    /**
     * Reads no template yet.
     *
     * @param folder the user's templates; null for none
     * @param menu the main menu's titles by page
     */
    public Templates(@Nullable Path folder, String siteTitle, Map<String, String> menu, List<String> stylesheets) {
        this.folder = folder;
        this.siteVariables = Map.of("siteTitle", Line.visible(siteTitle), "menu", menu, "stylesheets", stylesheets);
        if (folder != null) {
            add(new UserFolder(), 1, folder.toAbsolutePath() + File.separator);
        }
        add(new ClassLoaderTemplateResolver(Templates.class.getClassLoader()), 2, BUNDLED);
    }

    /** Reads a template as it was saved, with a byte order mark or in UTF-16 too. */
    private static final class UserFolder extends FileTemplateResolver {
        UserFolder() {
            setCheckExistence(true);
        }

        @Override
        protected ITemplateResource computeTemplateResource(
                IEngineConfiguration configuration,
                String owner,
                String template,
                String path,
                String encoding,
                Map<String, Object> attributes) {
            Path file = Path.of(path);
            return Files.isRegularFile(file)
                    ? new StringTemplateResource(TextFiles.readLeniently(file))
                    : new FileTemplateResource(path, encoding);
        }
    }

    private void add(AbstractConfigurableTemplateResolver resolver, int order, String prefix) {
        resolver.setOrder(order);
        resolver.setPrefix(prefix);
        resolver.setSuffix(".html");
        resolver.setCharacterEncoding("UTF-8");
        engine.addTemplateResolver(resolver);
    }

    /**
     * One whole document: the page's own template, the header and the footer, inside {@code page.html}.
     *
     * @param root the way from the page's folder to the site's root: empty, or ending in a slash
     * @param area the path of the menu's entry that the page belongs to
     * @param twin the path of the page's Markdown from the site's root; empty if it has none
     * @throws OpcompatException if a user's template is faulty
     */
    public String draw(Page page, String root, String area, String twin) {
        Context context = new Context(Locale.ROOT, siteVariables);
        context.setVariables(
                Map.of("title", Line.visible(page.opening().title()), "root", root, "area", area, "twin", twin));
        Context content = new Context(
                Locale.ROOT, Variables.of((Record) page, new TermLinks(root)).onDemand());
        context.getVariableNames().forEach(name -> content.setVariable(name, context.getVariable(name)));
        context.setVariables(Map.of(
                "header", process("header", context),
                "content", process(page.template(), content),
                "footer", process("footer", context)));
        return process("page", context);
    }

    /** The SVG file of a badge. Throws {@link OpcompatException} if a user's template is faulty. */
    public String draw(Badge badge) {
        return process(
                "fragments/badge", new Context(Locale.ROOT, Map.of("badge", Variables.of(badge, new TermLinks("")))));
    }

    private String process(String template, Context context) {
        try {
            return engine.process(template, context).stripLeading();
        } catch (TemplateEngineException e) {
            if (folder == null) {
                throw e;
            }
            throw new OpcompatException(folder + ": a template is faulty: " + describe(e), e);
        }
    }

    /** The innermost of Thymeleaf's own messages has the template and the line. */
    private static String describe(TemplateEngineException error) {
        Throwable innermost = error;
        String hint = "";
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof TemplateProcessingException) {
                innermost = cause;
            } else if (cause instanceof OpcompatException) {
                hint = ". " + cause.getMessage();
            }
        }
        return innermost.getMessage() + hint;
    }
}
