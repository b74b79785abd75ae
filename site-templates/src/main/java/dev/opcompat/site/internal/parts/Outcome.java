package dev.opcompat.site.internal.parts;

import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.content.Numbers;
import dev.opcompat.site.internal.document.Line;
import org.jspecify.annotations.Nullable;

/**
 * A verdict that leads to its findings.
 *
 * @param target a page and an anchor
 * @param was the baseline's verdict, if it was another
 */
public record Outcome(
        Verdict verdict,
        int findings,
        String target,
        @Nullable Verdict was) {
    /** What stands under the verdict; may be empty. */
    String note() {
        if (was != null) {
            return "was: " + was.label();
        }
        return findings == 0 ? "" : Numbers.counted(findings, "finding");
    }

    Line line() {
        return Line.of(Markdown.symbol(verdict) + " ")
                .link(verdict.label(), target)
                .text(was == null ? "" : " (" + note() + ")");
    }
}
