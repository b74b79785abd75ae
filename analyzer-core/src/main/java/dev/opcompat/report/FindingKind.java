package dev.opcompat.report;

/** Every sort of finding. Users write the ids in their files, so an id never changes. */
public enum FindingKind {
    NO_CONVERTER("no-converter", "No converter"),
    CONDITION_NOT_MET("condition-not-met", "Converter refuses this call"),
    DYNAMIC_SHAPE("dynamic-shape", "Converter needs static shapes"),
    CONVERTER_FAILS("converter-fails", "Converter raises an error"),
    CONSTANT_OUTPUT("constant-output", "Returns a Python constant"),
    LOWERING_FAILS("lowering-fails", "Lowering fails"),
    FORBIDDEN("forbidden", "Forbidden operator"),
    UNRECORDED("unrecorded", "Not recorded for this backend"),
    DEPENDS_ON_DETAILS("depends-on-details", "Depends on details of the call"),
    TRAINING_MODE("training-mode", "Left in training mode");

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
