package dev.opcompat.site;

import dev.opcompat.internal.json.ProfileJson;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.internal.json.ComparisonJson;
import dev.opcompat.internal.json.ReportJson;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.ComparisonContent;
import dev.opcompat.site.internal.content.IndexContent;
import dev.opcompat.site.internal.content.ProgramContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.MarkdownWriter;
import dev.opcompat.site.internal.document.TextWriter;
import java.util.ArrayList;
import java.util.List;

/** The forms in which a result is printed. */
public enum Format {
    /** For a terminal. Long detail is left out. */
    TEXT,
    /** For programs. It holds everything. */
    JSON,
    /** GitHub-flavoured, with long detail folded. */
    MARKDOWN;

    /** The facts, verdicts and findings of each program. */
    public String render(Report report) {
        if (this == JSON) {
            return ReportJson.of(report).toString();
        }
        List<Block> document = new ArrayList<>();
        report.programs().forEach(program -> document.addAll(ProgramContent.of(program)));
        // A terminal has shown these on standard error already.
        if (this == MARKDOWN) {
            document.addAll(IndexContent.problems(report.problems()));
        }
        return write(document);
    }

    /** What changed. The Markdown is ready to post on a pull request. */
    public String render(Comparison comparison) {
        return switch (this) {
            case TEXT -> TextWriter.write(ComparisonContent.untitled(comparison)).stripLeading();
            case JSON -> ComparisonJson.of(comparison).toString();
            case MARKDOWN -> ComparisonContent.comment(comparison);
        };
    }

    /** The profiles, with the versions that each was recorded from. */
    public String renderBackends(List<Backend> backends) {
        return this == JSON ? ProfileJson.ofBackends(backends).toString() : write(ProfileContent.ofBackends(backends));
    }

    /** What each backend does with each operator. */
    public String renderExplanations(List<Explanation> explanations) {
        return this == JSON
                ? ProfileJson.ofExplanations(explanations).toString()
                : write(ProfileContent.ofExplanations(explanations));
    }

    private String write(List<Block> document) {
        return this == TEXT ? TextWriter.write(document) : MarkdownWriter.write(document);
    }
}
