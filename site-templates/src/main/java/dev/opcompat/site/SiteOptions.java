package dev.opcompat.site;

import dev.opcompat.OpcompatException;
import dev.opcompat.site.internal.pages.SourceLinks;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** What a user can choose about a {@link Site}. Start from {@link #DEFAULTS}. Instances are immutable. */
public final class SiteOptions {
    public static final SiteOptions DEFAULTS = new SiteOptions("Operator compatibility", Path.of(""), null, "", "");

    final String title;
    final Path baseFolder;
    final @Nullable Path templates;
    private final String sourceUrl;
    private final String sourceRoot;

    private SiteOptions(String title, Path baseFolder, @Nullable Path templates, String sourceUrl, String sourceRoot) {
        this.title = title;
        this.baseFolder = baseFolder;
        this.templates = templates;
        this.sourceUrl = sourceUrl;
        this.sourceRoot = sourceRoot;
    }

    /** The name at the top of every page. Null or a blank one keeps the present title. */
    public SiteOptions withTitle(@Nullable String title) {
        return title == null || title.isBlank()
                ? this
                : new SiteOptions(title.strip(), baseFolder, templates, sourceUrl, sourceRoot);
    }

    /**
     * The folder that the report's paths are relative to, by default the working directory. Each model's {@code NAME.md}
     * and its source files are looked for from there.
     */
    public SiteOptions withBaseFolder(Path baseFolder) {
        return new SiteOptions(title, baseFolder, templates, sourceUrl, sourceRoot);
    }

    /** A folder of your own stylesheets, and of templates that replace the bundled ones; null for none. */
    public SiteOptions withTemplates(@Nullable Path templates) {
        return new SiteOptions(title, baseFolder, templates, sourceUrl, sourceRoot);
    }

    /**
     * Links source lines to a repository.
     *
     * @param pattern such as <code>https://github.com/OWNER/REPO/blob/main/{path}#L{line}</code>; null for no links
     * @param sourceRoot the repository's folder on the machine that exported the models; null to recognize a file by
     *     finding it under the base folder
     * @throws OpcompatException if the pattern is not such a URL, or there is a root and no pattern
     */
    public SiteOptions withSourceUrl(@Nullable String pattern, @Nullable String sourceRoot) {
        String url = pattern == null ? "" : pattern.strip();
        String root = sourceRoot == null ? "" : sourceRoot.strip();
        if (!url.isEmpty()) {
            SourceLinks.check(url);
        } else if (!root.isEmpty()) {
            throw new OpcompatException("A source root has no effect without a source URL. Give both, or neither.");
        }
        return new SiteOptions(title, baseFolder, templates, url, root);
    }

    SourceLinks sourceLinks() {
        return new SourceLinks(sourceUrl, sourceRoot, baseFolder);
    }
}
