package dev.opcompat.site.internal.html;

import dev.opcompat.OpcompatException;
import dev.opcompat.site.internal.document.Html;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.exceptions.TemplateEngineException;
import org.thymeleaf.exceptions.TemplateProcessingException;
import org.thymeleaf.templateresolver.FileTemplateResolver;

/**
 * A user's Thymeleaf templates for the frame of every page. Starting Thymeleaf takes as long as all the rest of a small
 * site, so only such templates use it. Thread-safe.
 */
final class UserTemplates {
    private final TemplateEngine engine = new TemplateEngine();
    private final Path folder;
    private final List<String> present;

    private UserTemplates(Path folder, List<String> present) {
        this.folder = folder;
        this.present = present;
        FileTemplateResolver files = new FileTemplateResolver();
        files.setPrefix(folder.toAbsolutePath() + File.separator);
        files.setSuffix(".html");
        files.setCharacterEncoding("UTF-8");
        engine.setTemplateResolver(files);
    }

    /** Null if the folder has no template, as when it only holds stylesheets. */
    static @Nullable UserTemplates in(Path folder) {
        List<String> present = Stream.of("header", "footer", "page")
                .filter(name -> Files.isRegularFile(folder.resolve(name + ".html")))
                .toList();
        return present.isEmpty() ? null : new UserTemplates(folder, present);
    }

    /** Throws {@link OpcompatException} if a template is faulty. */
    String draw(Frame frame) {
        // The manual promises these names.
        Map<String, Object> variables = new HashMap<>(Map.of(
                "title", frame.page().title().plain(),
                "siteTitle", frame.siteTitle(),
                "root", frame.page().root(),
                "menu", frame.menu(),
                "area", frame.page().area(),
                "twin", frame.twin(),
                "stylesheets", frame.stylesheets()));
        String header = present.contains("header") ? process("header", variables) : frame.header();
        String footer = present.contains("footer") ? process("footer", variables) : frame.footer();
        if (!present.contains("page")) {
            return frame.around(header, footer);
        }
        Html content = new Html();
        frame.page().draw(content);
        variables.putAll(Map.of("header", header, "content", content.toString(), "footer", footer));
        return process("page", variables);
    }

    private String process(String template, Map<String, Object> variables) {
        try {
            return engine.process(template, new Context(Locale.ROOT, variables));
        } catch (TemplateEngineException e) {
            throw new OpcompatException(folder + ": a template is faulty: " + innermostMessage(e), e);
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
