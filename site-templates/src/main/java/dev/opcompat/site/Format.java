package dev.opcompat.site;

import dev.opcompat.internal.json.BackendsJson;
import dev.opcompat.internal.json.ComparisonJson;
import dev.opcompat.internal.json.CoverageJson;
import dev.opcompat.internal.json.DryRunJson;
import dev.opcompat.internal.json.ExplanationsJson;
import dev.opcompat.internal.json.FixJson;
import dev.opcompat.internal.json.Json;
import dev.opcompat.internal.json.ReportJson;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Report;
import dev.opcompat.site.internal.content.BriefContent;
import dev.opcompat.site.internal.content.ComparisonContent;
import dev.opcompat.site.internal.content.CoverageContent;
import dev.opcompat.site.internal.content.FixContent;
import dev.opcompat.site.internal.content.OperatorContent;
import dev.opcompat.site.internal.content.PartitionContent;
import dev.opcompat.site.internal.content.ProblemContent;
import dev.opcompat.site.internal.content.ProfileContent;
import dev.opcompat.site.internal.content.ProgramContent;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.MarkdownWriter;
import dev.opcompat.site.internal.document.TextWriter;
import java.nio.file.Path;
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
            return Json.text(ReportJson.of(report));
        }
        List<Block> document = new ArrayList<>();
        report.programs().forEach(program -> document.addAll(ProgramContent.of(program)));
        // A terminal has shown these on standard error already.
        if (this == MARKDOWN) {
            document.addAll(ProblemContent.problems(report.problems()));
        }
        return write(document);
    }

    /**
     * As text, each program on a screen or two: one cause appears once for all backends, and small fallbacks share a line.
     * The other formats are as {@link #render(Report)} gives them.
     */
    public String renderBriefly(Report report) {
        if (this != TEXT) {
            return render(report);
        }
        return write(report.programs().stream()
                .flatMap(program -> BriefContent.of(program).stream())
                .toList());
    }

    /** What changed. The Markdown is ready to post on a pull request. */
    public String render(Comparison comparison) {
        return switch (this) {
            case TEXT ->
                TextWriter.write(ComparisonContent.untitled(comparison)).stripLeading();
            case JSON -> Json.text(ComparisonJson.of(comparison));
            case MARKDOWN -> ComparisonContent.comment(comparison);
        };
    }

    /** How each program splits into engines. */
    public String render(DryRun run) {
        if (this == JSON) {
            return Json.text(DryRunJson.of(run));
        }
        List<Block> document = new ArrayList<>();
        run.programs().forEach(program -> document.addAll(PartitionContent.of(program)));
        if (this == MARKDOWN) {
            document.addAll(ProblemContent.problems(run.problems()));
        }
        return write(document);
    }

    /** What a written module of fixes does for each program. */
    public String render(FixReport report) {
        if (this == JSON) {
            return Json.text(FixJson.of(report));
        }
        List<Block> document = new ArrayList<>(FixContent.of(report));
        if (this == MARKDOWN) {
            document.addAll(ProblemContent.problems(report.problems()));
        }
        return write(document);
    }

    /**
     * Renders a dry run into a file, which is replaced whole or not at all.
     *
     * @throws dev.opcompat.OpcompatException if it cannot be written
     */
    public void write(DryRun run, Path file) {
        ResultFiles.sparing(List.of()).write(run, this, file);
    }

    /** One backend against an operator set, or several with the operators on which they differ. */
    public String renderCoverage(List<Coverage> coverages) {
        return this == JSON ? Json.text(CoverageJson.of(coverages)) : write(CoverageContent.of(coverages));
    }

    /**
     * Writes what changed to a file, which is replaced whole or not at all.
     *
     * @throws dev.opcompat.OpcompatException if it cannot be written
     */
    public void write(Comparison comparison, Path file) {
        ResultFiles.sparing(List.of()).write(render(comparison), file);
    }

    /** The profiles, with the versions that each was recorded from. */
    public String renderBackends(List<Backend> backends) {
        return this == JSON ? Json.text(BackendsJson.of(backends)) : write(ProfileContent.ofBackends(backends));
    }

    /** What each backend does with each operator. */
    public String renderExplanations(List<Explanation> explanations) {
        return this == JSON ? Json.text(ExplanationsJson.of(explanations)) : write(OperatorContent.of(explanations));
    }

    private String write(List<Block> document) {
        return this == TEXT ? TextWriter.write(document) : MarkdownWriter.write(document);
    }
}
