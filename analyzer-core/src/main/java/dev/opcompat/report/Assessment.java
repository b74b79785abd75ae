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
 */
public record Assessment(
        String backend,
        String revision,
        Verdict verdict,
        List<Finding> findings,
        List<DispatchFailure> dispatchFailures,
        @Nullable Partition partition) {

    public Assessment {
        findings = List.copyOf(findings);
        dispatchFailures = List.copyOf(dispatchFailures);
    }
}
