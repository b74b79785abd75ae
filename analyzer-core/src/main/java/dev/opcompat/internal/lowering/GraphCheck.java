package dev.opcompat.internal.lowering;

/** What stops a program and follows from no single call's rule. A profile names the checks that its stages need. */
@FunctionalInterface
interface GraphCheck {
    void run(Inspection inspection);

    static GraphCheck named(String name) {
        return switch (name) {
            case "attention-views" -> AttentionViews::check;
            case "boundary" -> BoundaryValues::check;
            case "constant-outputs" -> BoundaryChecks::constantOutputs;
            case "device-transfers" -> BoundaryChecks::deviceTransfers;
            case "unusual-strides" -> BoundaryChecks::unusualStrides;
            case "layers-in-bodies" -> BodyChecks::layersInBodies;
            case "mutated-constants" -> StateChecks::mutatedConstants;
            case "saved-calls" -> SavedCallCheck::check;
            case "updated-buffers" -> StateChecks::updatedBuffers;
            case "unbounded-inputs" -> SizeChecks::unboundedInputs;
            case "unbounded-results" -> SizeChecks::unboundedResults;
            case "empty-inner-sizes" -> SizeChecks::emptyInnerSizes;
            case "widened-values" -> WidenedValues::check;
            case "format-versions" -> FileChecks::formatVersions;
            case "data-files" -> FileChecks::dataFiles;
            default -> throw new IllegalStateException("A bundled profile names the unknown check " + name);
        };
    }
}
