package dev.opcompat.site.internal.html;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.site.internal.document.Line;
import dev.opcompat.site.internal.parts.Page;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.exceptions.TemplateEngineException;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.templateresolver.AbstractConfigurableTemplateResolver;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;
import org.thymeleaf.templateresolver.FileTemplateResolver;

/** The templates, the stylesheet and the script: ours, unless a user's folder has one of the same name. Thread-safe. */
public final class Theme {
    private static final String BUNDLED = "dev/opcompat/site/templates/";
    private static final String STYLESHEET = "opcompat.css";
    private static final String EXTRA_STYLESHEET = "custom.css";
    private static final String USER_ASSETS = "assets";
    private static final List<String> FILES = List.of(STYLESHEET, "opcompat.js", "icon.svg");

    private final TemplateEngine engine = new TemplateEngine();
    private final @Nullable Path folder;
    private final Map<String, byte[]> files = new TreeMap<>();

    /**
     * Reads the theme's files.
     *
     * @param folder the user's overrides; null for none
     * @throws OpcompatException if it cannot be read
     */
    public Theme(@Nullable Path folder) {
        this.folder = folder;
        FILES.forEach(name -> files.put(name, bundled(name)));
        if (folder != null) {
            readOverrides(folder);
            FileTemplateResolver overrides = new FileTemplateResolver();
            overrides.setCheckExistence(true);
            add(overrides, folder.toAbsolutePath() + File.separator, 1);
        }
        add(new ClassLoaderTemplateResolver(Theme.class.getClassLoader()), BUNDLED, 2);
    }

    private void add(AbstractConfigurableTemplateResolver resolver, String prefix, int order) {
        resolver.setPrefix(prefix);
        resolver.setSuffix(".html");
        resolver.setCharacterEncoding("UTF-8");
        resolver.setOrder(order);
        engine.addTemplateResolver(resolver);
    }

    private static byte[] bundled(String name) {
        try (InputStream in = Theme.class.getResourceAsStream("/" + BUNDLED + name)) {
            return Objects.requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readOverrides(Path from) {
        if (!Files.isDirectory(from)) {
            throw new OpcompatException(from + ": there is no such folder of templates.");
        }
        try {
            List<Path> found = new ArrayList<>();
            Stream.concat(FILES.stream(), Stream.of(EXTRA_STYLESHEET))
                    .map(from::resolve)
                    .forEach(found::add);
            if (Files.isDirectory(from.resolve(USER_ASSETS))) {
                try (Stream<Path> assets = Files.walk(from.resolve(USER_ASSETS))) {
                    assets.forEach(found::add);
                }
            }
            for (Path file : found) {
                if (Files.isRegularFile(file)) {
                    files.put(FileNames.text(from.relativize(file)), Files.readAllBytes(file));
                }
            }
        } catch (IOException e) {
            throw unreadable(from, e);
        } catch (UncheckedIOException e) {
            throw unreadable(from, Objects.requireNonNull(e.getCause()));
        }
    }

    private static OpcompatException unreadable(Path from, IOException error) {
        return new OpcompatException(from + ": a file in it cannot be read: " + IoErrors.reason(error) + ".", error);
    }

    /** What pages load, by its path from the site's root. */
    public Map<String, byte[]> files() {
        return Collections.unmodifiableMap(files);
    }

    /**
     * One whole page.
     *
     * @param menu the main menu's titles by page
     * @param twin the path of the page's Markdown from the site's root; empty if it has none
     * @throws OpcompatException if a user's template is faulty
     */
    public String draw(Page page, String siteTitle, Map<String, String> menu, String twin) {
        Map<String, Object> variables = Map.of(
                "page",
                page,
                "title",
                page.title().plain(),
                "siteTitle",
                Line.of(siteTitle).plain(),
                "root",
                page.root(),
                "menu",
                menu,
                "twin",
                twin,
                "stylesheets",
                Stream.of(STYLESHEET, EXTRA_STYLESHEET)
                        .filter(files::containsKey)
                        .toList(),
                "html",
                new Markup());
        try {
            return engine.process("page", new Context(Locale.ROOT, variables));
        } catch (TemplateEngineException e) {
            if (folder == null) {
                throw e;
            }
            throw new OpcompatException(folder + ": a template is faulty: " + innermostMessage(e), e);
        } catch (StackOverflowError e) {
            throw new OpcompatException(folder + ": a template includes itself without end.", e);
        }
    }

    /** The innermost of Thymeleaf's own messages has the template and the line. */
    private static String innermostMessage(TemplateEngineException error) {
        Throwable innermost = error;
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof TemplateProcessingException) {
                innermost = cause;
            }
        }
        return String.valueOf(innermost.getMessage());
    }
}
