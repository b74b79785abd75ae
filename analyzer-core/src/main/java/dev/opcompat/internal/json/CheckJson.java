package dev.opcompat.internal.json;

import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.SourceLine;

/** The JSON of {@code check}. */
public final class CheckJson {
    private CheckJson() {}

    public static JsonObject of(CheckResult result) {
        Comparison comparison = result.comparison();
        return new JsonObject()
                .put("formatVersion", ReportJson.FORMAT_VERSION)
                .put("passed", result.passed())
                .put("failOn", result.failOn().id())
                .put("programs", result.programs())
                .put("backends", result.backends())
                .put("items", result.items(), CheckJson::item)
                .put("notes", result.notes())
                .putIfPresent("diff", comparison == null ? null : ComparisonJson.of(comparison))
                .put("problems", result.problems(), ReportJson::problem);
    }

    private static JsonObject item(CheckResult.Item item) {
        return new JsonObject()
                .put("id", item.id())
                .put("status", item.status().id())
                .put("severity", item.severity().id())
                .put("program", item.program())
                .putIfPresent("backend", item.backend().isEmpty() ? null : item.backend())
                .put("message", item.message())
                .put("advice", item.advice())
                .put("occurrences", item.occurrences(), ReportJson::occurrence)
                .put("locations", item.locations(), CheckJson::location)
                .putIfPresent("acceptedBecause", item.acceptedBecause());
    }

    private static JsonObject location(SourceLine line) {
        return new JsonObject().put("file", line.file()).put("line", line.line());
    }
}
