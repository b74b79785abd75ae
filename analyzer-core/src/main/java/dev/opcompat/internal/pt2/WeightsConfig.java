package dev.opcompat.internal.pt2;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Reads the list of stored weights that archives have from PyTorch 2.9, to learn which are tied. */
final class WeightsConfig {
    private WeightsConfig() {}

    /**
     * Gives each weight a key that it shares with those tied to it. Different views of one storage are not tied. Empty
     * if any weight is on the meta device, where there is no storage to share.
     */
    static Map<String, String> storageKeys(JsonCursor json) throws IOException {
        Map<String, String> keys = new HashMap<>();
        json.beginObject();
        while (json.nextField()) {
            if (json.field().equals("config")) {
                json.beginObject();
                while (json.nextField()) {
                    String name = json.field();
                    StringBuilder key = new StringBuilder();
                    describe(json, key);
                    keys.put(name, key.toString());
                }
            } else {
                json.skip();
            }
        }
        return keys.values().stream().anyMatch(key -> key.contains(" meta ")) ? Map.of() : keys;
    }

    /** Appends every plain value under the cursor: the entry's path, then dtype, sizes, device, strides and offset. */
    private static void describe(JsonCursor json, StringBuilder key) throws IOException {
        if (json.isObject()) {
            while (json.nextField()) {
                describe(json, key);
            }
        } else if (json.isArray()) {
            while (json.nextElement()) {
                describe(json, key);
            }
        } else {
            key.append(json.scalarText()).append(' ');
        }
    }
}
