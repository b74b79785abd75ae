package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.internal.coverage.Coverages;
import dev.opcompat.report.Coverage;
import dev.opcompat.report.Coverage.Status;
import java.util.List;

/** The JSON of {@code coverage}. Its keys and operator names are spelled as Torch-TensorRT's coverage tool does. */
public final class CoverageJson {
    private CoverageJson() {}

    /** One backend's keys stand at the top; several are listed, after the operators on which they differ. */
    public static JsonObject of(List<Coverage> coverages) {
        JsonObject json = new JsonObject().put("formatVersion", ReportJson.FORMAT_VERSION);
        if (coverages.size() == 1) {
            return addTo(json, coverages.get(0));
        }
        JsonObject differences = new JsonObject();
        for (List<Coverage.Entry> entries : Coverages.differences(coverages)) {
            JsonObject byBackend = new JsonObject();
            for (int index = 0; index < entries.size(); index++) {
                byBackend.put(coverages.get(index).backend(), addStatus(new JsonObject(), entries.get(index)));
            }
            differences.put(name(entries.get(0).operator()), byBackend);
        }
        return json.put("differences", differences).put("backends", coverages, each -> addTo(new JsonObject(), each));
    }

    private static JsonObject addTo(JsonObject json, Coverage coverage) {
        JsonObject statuses = new JsonObject();
        for (Coverage.Entry entry : coverage.operators()) {
            statuses.put(
                    name(entry.operator()),
                    addStatus(new JsonObject().put("schema", entry.schema()), entry)
                            .put("lowers_to", entry.lowersTo(), CoverageJson::name)
                            .put(
                                    "limits",
                                    entry.limits(),
                                    limit -> new JsonObject()
                                            .put("when", limit.when())
                                            .put("kind", limit.kind().id())
                                            .put("operator", name(limit.operator()))
                                            .put("reason", limit.reason())));
        }
        return json.put("backend", coverage.backend())
                .put("opset", coverage.opset())
                .put("dynamo_coverage", coverage.share(Status.CONVERTED))
                .put("legacy_coverage", coverage.share(Status.LEGACY_CONVERTED))
                .put("decomposition_coverage", coverage.share(Status.LOWERED))
                .put("fallback_coverage", coverage.share(Status.FALLBACK))
                .put("support_status", statuses);
    }

    private static JsonObject addStatus(JsonObject json, Coverage.Entry entry) {
        return json.put("status", entry.status()).put("support", entry.support().id());
    }

    private static String name(Operator operator) {
        String namespace =
                operator.isPython() && operator.namespace().equals("operator") ? "_operator" : operator.namespace();
        return namespace + "." + operator.torchgenName();
    }
}
