package dev.opcompat.site.internal.content;

import dev.opcompat.internal.profile.Scopes;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Verdict;
import dev.opcompat.site.internal.document.Line;
import java.util.Comparator;

/** A verdict in the words for one backend. One that was only converted does not say "runs". The worst sorts first. */
public record VerdictLabel(Verdict verdict, String text) implements Comparable<VerdictLabel> {
    private static final Comparator<VerdictLabel> ORDER = Comparator.comparing(VerdictLabel::verdict)
            .reversed()
            .thenComparing(VerdictLabel::isQualified)
            .thenComparing(VerdictLabel::text);

    public static VerdictLabel of(Verdict verdict, String backend) {
        return new VerdictLabel(verdict, Scopes.labelOf(verdict, backend));
    }

    public static VerdictLabel of(Assessment assessment) {
        return of(assessment.verdict(), assessment.backend());
    }

    /** Whether it is not the usual word. */
    public boolean isQualified() {
        return !text.equals(verdict.label());
    }

    public Line line() {
        return Line.EMPTY.status(text, verdict.id());
    }

    @Override
    public int compareTo(VerdictLabel other) {
        return ORDER.compare(this, other);
    }
}
