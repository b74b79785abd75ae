package dev.opcompat.report;

/** Every sort of finding. Users write the ids in their files, so an id never changes. */
public enum FindingKind {
    NO_CONVERTER("no-converter", "No converter"),
    CONDITION_NOT_MET("condition-not-met", "Converter refuses this call"),
    DYNAMIC_SHAPE("dynamic-shape", "Converter needs static shapes"),
    CONVERTER_FAILS("converter-fails", "Converter raises an error"),
    CONSTANT_OUTPUT("constant-output", "Returns a Python constant"),
    LOWERING_FAILS("lowering-fails", "Lowering fails"),
    NOT_CORE_ATEN("not-core-aten", "Not in Core ATen"),
    EDGE_DTYPE("edge-dtype", "Edge dialect refuses the dtypes"),
    NO_OUT_VARIANT("no-out-variant", "No out variant"),
    UNBOUNDED_SIZE("unbounded-size", "Size has no upper bound"),
    NO_KERNEL("no-kernel", "No kernel in the runtime"),
    KERNEL_REFUSES("kernel-refuses", "Kernel refuses this call"),
    NO_DELEGATE("no-delegate", "No delegate in the runtime"),
    DELEGATE_FAILS("delegate-fails", "Delegate takes the call and fails"),
    /** A call that a {@code .pte} leaves to a kernel. Only snapshots, diffs and checks list it. */
    NOT_DELEGATED("not-delegated", "Not delegated"),
    FORBIDDEN("forbidden", "Forbidden operator"),
    UNRECORDED("unrecorded", "Not recorded for this backend"),
    DEPENDS_ON_DETAILS("depends-on-details", "Depends on details of the call"),
    TRAINING_MODE("training-mode", "Left in training mode"),
    INVALID_TYPES("invalid-types", "Export breaks the format's type rules"),
    MUTATED_CONSTANT("mutated-constant", "Changes a constant"),
    LOST_STATE("lost-state", "Backend loses state"),
    FROZEN_SIZE("frozen-size", "Lowering fixes a dynamic size"),
    CONVERSION_FAILS("conversion-fails", "Cannot be converted to the older opset"),
    UNKNOWN_OPERATOR("unknown-operator", "Unknown to the runtime"),
    VERSION_TOO_NEW("version-too-new", "Too new for the runtime"),
    MISSING_DATA("missing-data", "External data is missing");

    private final String id;
    private final String title;

    FindingKind(String id, String title) {
        this.id = id;
        this.title = title;
    }

    public String id() {
        return id;
    }

    /** A few words for a heading. */
    public String title() {
        return title;
    }
}
