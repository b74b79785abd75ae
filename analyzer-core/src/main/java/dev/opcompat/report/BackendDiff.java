package dev.opcompat.report;

import java.util.List;
import java.util.Objects;

/**
 * Two versions of one program on one backend.
 *
 * @param verdictByProfile whether the verdict changed because the profile did, rather than the program
 * @param findings the worst first
 */
public record BackendDiff(
        Snapshot.OnBackend before, Snapshot.OnBackend after, boolean verdictByProfile, List<FindingChange> findings) {

    public BackendDiff {
        findings = List.copyOf(findings);
    }

    /** Whether the two sides were judged by different versions or revisions of the profile. */
    public boolean profileChanged() {
        return !before.backend().equalsIgnoreCase(after.backend())
                || !before.revision().equals(after.revision());
    }

    /** Whether the change to the program changed the verdict. */
    public boolean verdictByModel() {
        return before.verdict() != after.verdict() && !verdictByProfile;
    }

    /** Whether the engines or the coverage differ. With {@link #profileChanged}, either side may be the cause. */
    public boolean splitChanged() {
        return before.split() != null && after.split() != null && !Objects.equals(before.split(), after.split());
    }

    /** Whether anything differs that another profile does not explain. */
    boolean changedByModel() {
        return verdictByModel()
                || findings.stream().anyMatch(change -> !change.byProfile())
                || (splitChanged() && !profileChanged());
    }
}
