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
 */
public record SignatureChange(
        Side side,
        String path,
        Snapshot.@Nullable Value before,
        Snapshot.@Nullable Value after,
        boolean breaking,
        List<String> details) {

    public SignatureChange {
        details = List.copyOf(details);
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

    /** Its id in a gate, such as {@code input-changed:x}. */
    public String id() {
        return side.id() + "-changed:" + path;
    }
}
