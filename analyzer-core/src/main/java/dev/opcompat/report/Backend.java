package dev.opcompat.report;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A profile: one version of one backend.
 *
 * @param id such as {@code onnx@2.13}, or the name in a user's profile
 * @param newest whether the backend's bare name stands for this version
 * @param blocks whether an unsupported operator stops a program; otherwise it falls back
 * @param variants what may follow a plus sign in the id, such as {@code opset23}
 * @param defaultVariant the one that holds if the id names none; empty if there are no variants
 * @param recordedWith package versions by name
 */
public record Backend(
        String id,
        String title,
        String revision,
        boolean newest,
        boolean blocks,
        List<String> variants,
        String defaultVariant,
        Map<String, String> recordedWith) {

    public Backend {
        variants = List.copyOf(variants);
        recordedWith = Collections.unmodifiableMap(new LinkedHashMap<>(recordedWith));
    }
}
