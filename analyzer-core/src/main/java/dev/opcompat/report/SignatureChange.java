package dev.opcompat.report;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A change to one input or output.
 *
 * @param path as in {@link ValueSpec#path}
 * @param before null if it was added
 * @param after null if it was removed
 * @param breaking whether a caller that worked may stop working
 * @param details what changed, a phrase each
 * @param renamed whether the change is to its name, on a backend that feeds values by name
 */
public record SignatureChange(
        Side side,
        String path,
        Snapshot.@Nullable Value before,
        Snapshot.@Nullable Value after,
        boolean breaking,
        List<String> details,
        boolean renamed) {

    public SignatureChange {
        details = List.copyOf(details);
    }

    /** A change to anything but the name. */
    public SignatureChange(
            Side side,
            String path,
            Snapshot.@Nullable Value before,
            Snapshot.@Nullable Value after,
            boolean breaking,
            List<String> details) {
        this(side, path, before, after, breaking, details, false);
    }

    /** Whether callers pass it or get it. */
    public enum Side {
        INPUT,
        OUTPUT;

        /** The spelling in reports and JSON. */
        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Its id in a gate, such as {@code input-changed:x} or {@code input-renamed:x}. */
    public String id() {
        return side.id() + (renamed ? "-renamed:" : "-changed:") + path;
    }
}
