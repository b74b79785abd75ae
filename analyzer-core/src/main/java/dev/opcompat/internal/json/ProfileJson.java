package dev.opcompat.internal.json;

import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import java.util.List;

/** The JSON of {@code backends} and {@code explain}. */
public final class ProfileJson {
    private ProfileJson() {}

    public static JsonObject ofBackends(List<Backend> backends) {
        return new JsonObject()
                .put("formatVersion", ReportJson.FORMAT_VERSION)
                .put(
                        "backends",
                        backends,
                        backend -> new JsonObject()
                                .put("id", backend.id())
                                .put("title", backend.title())
                                .put("revision", backend.revision())
                                .put("newest", backend.newest())
                                .put("unsupported", backend.blocks() ? "blocks" : "fallsBack")
                                .put("variants", backend.variants())
                                .putIfPresent(
                                        "defaultVariant",
                                        backend.variants().isEmpty() ? null : backend.defaultVariant())
                                .put("recordedWith", backend.recordedWith()));
    }

    public static JsonObject ofExplanations(List<Explanation> explanations) {
        return new JsonObject()
                .put("formatVersion", ReportJson.FORMAT_VERSION)
                .put(
                        "operators",
                        explanations,
                        each -> new JsonObject()
                                .put("operator", each.operator())
                                .put("schema", each.schema())
                                .put("backends", each.backends(), ProfileJson::onBackend));
    }

    private static JsonObject onBackend(Explanation.OnBackend on) {
        return new JsonObject()
                .put("backend", on.backend())
                .put("support", on.support().id())
                .put("converted", on.converted())
                .put("lowersTo", on.lowersTo())
                .put(
                        "limits",
                        on.limits(),
                        limit -> new JsonObject()
                                .put("when", limit.when())
                                .put("kind", limit.kind().id())
                                .put("operator", limit.operator())
                                .put("reason", limit.reason()));
    }
}
