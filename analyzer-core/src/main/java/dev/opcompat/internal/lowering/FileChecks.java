package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.graph.FileNeeds;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.program.Location;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.List;
import java.util.Map;

/** Checks of a model's file as a whole, before a runtime looks at any call. */
final class FileChecks {
    // Advice compares calls across profiles, so each of these is one object.
    private static final SavedCall IR_VERSION = standingFor("ir_version");
    private static final SavedCall OPSET = standingFor("opset_import");
    private static final SavedCall EXTERNAL_DATA = standingFor("external_data");

    private FileChecks() {}

    /**
     * The settings' values each name a version, the newest that the runtime takes, and perhaps a term for the version
     * that an export gets, as in {@code ai.onnx 28 opset}.
     */
    static void formatVersions(Inspection inspection) {
        Map<String, Long> written = inspection.model().needs().versions();
        for (String limit : inspection.settings().values()) {
            List<String> parts = List.of(limit.split(" ", -1));
            String name = parts.get(0);
            long newest = Long.parseLong(parts.get(1));
            Object version =
                    written.isEmpty() && parts.size() > 2 ? inspection.valueOf(parts.get(2)) : written.get(name);
            if (version instanceof Long needed && needed > newest) {
                boolean isFormat = name.equals(FileNeeds.FORMAT);
                String what = isFormat ? "IR version " + needed : "opset " + needed + " of " + name;
                inspection.refuse(
                        isFormat ? IR_VERSION : OPSET,
                        FindingKind.VERSION_TOO_NEW,
                        (written.isEmpty() ? "The exporter writes " : "The file has ") + what
                                + ", and this runtime takes " + newest + " at most.",
                        isFormat
                                ? "Set the model's ir_version to " + newest
                                        + " before you save it, if it uses nothing newer."
                                : "Export it for opset " + newest + " or lower.");
            }
        }
    }

    static void dataFiles(Inspection inspection) {
        for (String fault : inspection.model().needs().missingData()) {
            inspection.report(
                    EXTERNAL_DATA,
                    FindingKind.MISSING_DATA,
                    Severity.BLOCKED,
                    false,
                    "It keeps weights in " + fault + ".",
                    "Put the whole data file beside the model, under the name that it was saved with.");
        }
    }

    private static SavedCall standingFor(String field) {
        return SavedCall.named(field, new Operator("builtins", field, ""), Location.UNKNOWN);
    }
}
