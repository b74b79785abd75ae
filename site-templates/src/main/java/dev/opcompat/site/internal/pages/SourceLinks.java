package dev.opcompat.site.internal.pages;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.FileNames;
import dev.opcompat.report.SourceLine;
import dev.opcompat.site.internal.content.Places;
import dev.opcompat.site.internal.document.Line;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Leads from the paths that PyTorch recorded on the exporting machine to files in the user's repository. */
public final class SourceLinks {
    public static final SourceLinks NONE = new SourceLinks("", "", Path.of(""));

    private static final String PATH = "{path}";
    private static final String LINE = "{line}";
    private static final Pattern ABSOLUTE = Pattern.compile("/.*|[A-Za-z]:/.*", Pattern.DOTALL);
    private static final Pattern OTHER_SCHEME = Pattern.compile("(?i)(?!https?:)[a-z][a-z0-9+.-]*:.*");
    private static final Set<String> INSTALLED = Set.of("site-packages", "dist-packages");
    private static final int MOST_FOLDERS = 64;

    private final String pattern;
    private final String sourceRoot;
    private final Path baseFolder;
    private final Map<String, Optional<String>> paths = new ConcurrentHashMap<>();

    /**
     * Links by a pattern that {@link #check} has passed.
     *
     * @param sourceRoot where the repository was at export; if empty, files are looked for under the base folder
     */
    public SourceLinks(String pattern, String sourceRoot, Path baseFolder) {
        this.pattern = pattern;
        this.sourceRoot =
                sourceRoot.isEmpty() ? "" : sourceRoot.replace('\\', '/').replaceFirst("/*$", "/");
        this.baseFolder = baseFolder;
    }

    /** Throws {@link OpcompatException} unless the pattern gives URLs that are safe in HTML and in Markdown. */
    public static void check(String pattern) {
        String sample = pattern.replace(PATH, "a").replace(LINE, "1");
        if (!pattern.contains(PATH)) {
            throw refusal(pattern, "has no " + PATH);
        } else if (sample.contains("{") || sample.contains("}")) {
            throw refusal(pattern, "has a placeholder other than " + PATH + " and " + LINE);
        } else if (OTHER_SCHEME.matcher(sample).matches() || !sample.contains("://")) {
            throw refusal(pattern, "does not start with https:// or http://");
        }
        try {
            new URI(sample).normalize();
        } catch (URISyntaxException e) {
            throw refusal(pattern, "is not a URL: " + e.getReason().toLowerCase(Locale.ROOT));
        }
    }

    private static OpcompatException refusal(String pattern, String fault) {
        return new OpcompatException("The source URL '" + pattern + "' " + fault
                + ". Write it like https://github.com/OWNER/REPO/blob/main/{path}#L{line}");
    }

    /** The file and line, as a link if the file is in the repository. */
    Line to(SourceLine source) {
        Optional<String> path =
                pattern.isEmpty() ? Optional.empty() : paths.computeIfAbsent(source.file(), this::inRepository);
        if (path.isEmpty()) {
            return Places.fileAndLine(source);
        }
        String encoded = URLEncoder.encode(path.get(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        String url = pattern.replace(LINE, Integer.toString(source.line())).replace(PATH, encoded);
        return Line.EMPTY.url(
                path.get() + ":" + source.line(), url.replace("(", "%28").replace(")", "%29"));
    }

    private Optional<String> inRepository(String file) {
        List<String> parts = Stream.of(file.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        // Python writes <stdin> and the like for code that is in no file.
        if (parts.isEmpty()
                || file.startsWith("<")
                || parts.contains("..")
                || parts.stream().anyMatch(INSTALLED::contains)) {
            return Optional.empty();
        } else if (!sourceRoot.isEmpty() && file.startsWith(sourceRoot)) {
            return Optional.of(file.substring(sourceRoot.length()));
        }
        boolean absolute = ABSOLUTE.matcher(file).matches();
        Optional<String> found = sourceRoot.isEmpty() ? longestEndingThatExists(parts) : Optional.empty();
        return found.isPresent() || absolute ? found : Optional.of(String.join("/", parts));
    }

    private Optional<String> longestEndingThatExists(List<String> parts) {
        return IntStream.range(Math.max(0, parts.size() - MOST_FOLDERS), parts.size())
                .mapToObj(first -> String.join("/", parts.subList(first, parts.size())))
                .filter(this::exists)
                .findFirst();
    }

    private boolean exists(String path) {
        try {
            return !ABSOLUTE.matcher(path).matches() && Files.isRegularFile(FileNames.resolve(baseFolder, path));
        } catch (InvalidPathException notAName) {
            return false;
        }
    }
}
