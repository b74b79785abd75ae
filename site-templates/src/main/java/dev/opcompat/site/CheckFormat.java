package dev.opcompat.site;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.json.CheckJson;
import dev.opcompat.internal.json.Json;
import dev.opcompat.report.CheckResult;
import dev.opcompat.site.internal.ci.GitHubAnnotations;
import dev.opcompat.site.internal.ci.Sarif;
import dev.opcompat.site.internal.content.CheckContent;
import java.nio.file.Path;
import java.util.List;

/** The forms of a check's result: those of {@link Format}, and two for code hosts. */
public enum CheckFormat {
    /** For a terminal or a build log: what fails, where, and how to accept it. */
    TEXT,
    /** For programs. It holds everything. */
    JSON,
    /** Ready to post on a pull request. With a baseline it holds the diff too. */
    MARKDOWN,
    /** SARIF 2.1.0, for code scanning. */
    SARIF,
    /** Workflow commands, which GitHub Actions turns into annotations. */
    GITHUB;

    public String render(CheckResult result) {
        return switch (this) {
            case TEXT -> CheckContent.text(result);
            case JSON -> Json.text(CheckJson.of(result));
            case MARKDOWN -> CheckContent.comment(result);
            case SARIF -> Sarif.of(result);
            case GITHUB -> GitHubAnnotations.of(result);
        };
    }

    /**
     * Replaces a file whole or not at all. {@link ResultFiles} also protects the check's inputs.
     *
     * @throws OpcompatException if it cannot be written
     */
    public void write(CheckResult result, Path file) {
        ResultFiles.sparing(List.of()).write(render(result), file);
    }
}
