package dev.opcompat.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.opcompat.report.Backend;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code backends}. */
public record BackendsJson(int formatVersion, List<Profile> backends) {

    public static BackendsJson of(List<Backend> backends) {
        return new BackendsJson(Json.FORMAT_VERSION, Json.each(backends, Profile::of));
    }

    record Profile(
            String id,
            String title,
            String revision,
            boolean newest,
            String unsupported,
            List<String> variants,
            @JsonInclude(NON_NULL) @Nullable String defaultVariant,
            Map<String, String> recordedWith) {

        static Profile of(Backend backend) {
            return new Profile(
                    backend.id(),
                    backend.title(),
                    backend.revision(),
                    backend.newest(),
                    backend.blocks() ? "blocks" : "fallsBack",
                    backend.variants(),
                    backend.variants().isEmpty() ? null : backend.defaultVariant(),
                    backend.recordedWith());
        }
    }
}
