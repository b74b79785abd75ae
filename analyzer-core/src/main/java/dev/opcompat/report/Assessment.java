package dev.opcompat.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one backend makes of one program.
 *
 * @param backend the profile's id, such as {@code onnx@2.13}
 * @param revision a hash of the profile's content
 * @param dispatchFailures saved operators with no direct converter; most are lowered away, so they are no verdict
 * @param partition null unless the backend builds engines and partitions were asked for
 * @param scope sentences on what the verdict leaves out; may be empty
 * @param workOnBackend the estimated share of the program's work that does not fall back, from 0 to 1; null if the
 *     program is blocked, or is not an exported one
 */
public record Assessment(
        String backend,
        String revision,
        Verdict verdict,
        List<Finding> findings,
        List<DispatchFailure> dispatchFailures,
        @Nullable Partition partition,
        String scope,
        @Nullable Double workOnBackend) {

    /** With no share of the work. */
    public Assessment(
            String backend,
            String revision,
            Verdict verdict,
            List<Finding> findings,
            List<DispatchFailure> dispatchFailures,
            @Nullable Partition partition,
            String scope) {
        this(backend, revision, verdict, findings, dispatchFailures, partition, scope, null);
    }

    /** With no scope. */
    public Assessment(
            String backend,
            String revision,
            Verdict verdict,
            List<Finding> findings,
            List<DispatchFailure> dispatchFailures,
            @Nullable Partition partition) {
        this(backend, revision, verdict, findings, dispatchFailures, partition, "");
    }

    public Assessment {
        findings = List.copyOf(findings);
        dispatchFailures = List.copyOf(dispatchFailures);
    }
}
