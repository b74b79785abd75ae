package dev.opcompat.internal.pt2;

import dev.opcompat.internal.program.PythonText;
import dev.opcompat.internal.program.Structure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a pytree spec, which the file holds as JSON inside a string. */
public final class StructureParser {
    private final Map<String, List<String>> namedTuples;

    /** Takes the field names of each named tuple type. */
    public StructureParser(Map<String, List<String>> namedTuples) {
        this.namedTuples = namedTuples;
    }

    /** Null if there is no spec, or one in a form that this release does not know: values are then listed flat. */
    public @Nullable Structure parse(String spec) {
        try (JsonCursor json = new JsonCursor(spec)) {
            json.beginArray();
            boolean knownProtocol = json.nextElement() && json.integer() == 1;
            return knownProtocol && json.nextElement() ? structure(json) : null;
        } catch (IOException e) {
            return null;
        }
    }

    private Structure structure(JsonCursor json) throws IOException {
        json.beginObject();
        String type = "";
        String context = "";
        List<Structure> children = List.of();
        while (json.nextField()) {
            if (json.field().equals("children_spec")) {
                children = json.list(this::structure);
            } else if (json.field().equals("type") && json.isText()) {
                type = json.text();
            } else if (json.field().equals("context") && json.isText()) {
                context = json.text();
            } else {
                json.skip();
            }
        }
        boolean isNamedTuple = type.equals("collections.namedtuple") && !context.isEmpty();
        List<String> keys = isNamedTuple ? namedTuples.getOrDefault(context, List.of()) : keys(context);
        return new Structure(
                isNamedTuple ? context : type, keys.size() == children.size() ? keys : List.of(), children);
    }

    /** A mapping's context lists its keys, and a dataclass's starts with a list of its fields. Others are opaque. */
    private static List<String> keys(String context) {
        try (JsonCursor json = new JsonCursor(context)) {
            if (!json.isArray()) {
                return List.of();
            }
            List<String> keys = new ArrayList<>();
            while (json.nextElement()) {
                if (json.isArray()) {
                    return json.list(JsonCursor::text);
                }
                keys.add(json.isText() ? PythonText.quoted(json.text()) : json.scalarText());
            }
            return keys;
        } catch (IOException e) {
            return List.of();
        }
    }
}
