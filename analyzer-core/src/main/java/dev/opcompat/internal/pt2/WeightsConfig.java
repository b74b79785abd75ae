package dev.opcompat.internal.pt2;

import dev.opcompat.internal.program.Signature.Stored;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a list of stored weights or constants, as archives have from PyTorch 2.9, to learn which are tied or pickled. */
final class WeightsConfig {
    /** The description has every plain value of the item: its entry's name, dtype, sizes, device, strides and offset. */
    private record Item(String description, @Nullable Long pickledBytes) {}

    private WeightsConfig() {}

    /**
     * Different views of one storage are not tied. No tie is known if any weight is on the meta device, where there is no
     * storage to share.
     *
     * @param sizes gives the size of an entry beside the list, or null if the archive lacks it
     */
    static Map<String, Stored> read(JsonCursor json, Function<String, @Nullable Long> sizes) throws IOException {
        Map<String, Item> items = new HashMap<>();
        json.beginObject();
        while (json.nextField()) {
            if (json.field().equals("config")) {
                json.beginObject();
                while (json.nextField()) {
                    items.put(json.field(), item(json, sizes));
                }
            } else {
                json.skip();
            }
        }
        boolean meta =
                items.values().stream().anyMatch(item -> item.description().contains(" meta "));
        Map<String, Stored> stored = new HashMap<>();
        items.forEach(
                (name, item) -> stored.put(name, new Stored(meta ? null : item.description(), item.pickledBytes())));
        return stored;
    }

    private static Item item(JsonCursor json, Function<String, @Nullable Long> sizes) throws IOException {
        StringBuilder description = new StringBuilder();
        String entry = "";
        boolean pickled = false;
        json.beginObject();
        while (json.nextField()) {
            if (json.field().equals("path_name")) {
                entry = json.text();
            } else if (json.field().equals("use_pickle")) {
                pickled = json.bool();
            }
            describe(json, description);
        }
        return new Item(description.toString(), pickled ? sizes.apply(entry) : null);
    }

    private static void describe(JsonCursor json, StringBuilder description) throws IOException {
        if (json.isObject()) {
            while (json.nextField()) {
                describe(json, description);
            }
        } else if (json.isArray()) {
            while (json.nextElement()) {
                describe(json, description);
            }
        } else {
            description.append(json.scalarText()).append(' ');
        }
    }
}
