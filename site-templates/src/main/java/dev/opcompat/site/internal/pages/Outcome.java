package dev.opcompat.site.internal.pages;

import dev.opcompat.report.Assessment;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.content.VerdictLabel;
import dev.opcompat.site.internal.document.Href;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A verdict that leads to its findings.
 *
 * @param rank sorts verdicts from the best to the worst
 * @param changed whether the baseline's verdict was another
 * @param note the baseline's verdict if so, or else the number of findings; may be empty
 */
public record Outcome(Verdict verdict, String label, int rank, boolean changed, String note, Href href) {
    static Outcome of(Assessment assessment, @Nullable Verdict was, Href href) {
        Verdict verdict = assessment.verdict();
        int findings = assessment.findings().size();
        String count = findings == 0 ? "" : Numbers.counted(findings, "finding");
        String note = was == null
                ? count
                : "was: " + VerdictLabel.of(was, assessment.backend()).text();
        return new Outcome(
                verdict,
                VerdictLabel.of(assessment).text(),
                List.of(Verdict.values()).indexOf(verdict),
                was != null,
                note,
                href);
    }
}
