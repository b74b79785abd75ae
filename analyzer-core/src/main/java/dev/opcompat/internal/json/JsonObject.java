package dev.opcompat.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that keeps its keys in the order they were put. It spares commands the start-up time of databind.
 *
 * <p>A value is null, a number, a boolean, a collection, a map or another such object. Anything else, and any map key,
 * is written as its {@code toString()}.
 */
public final class JsonObject {
    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    public JsonObject put(String key, @Nullable Object value) {
        fields.put(key, value);
        return this;
    }

    /** Puts a list, with each element converted. */
    public <T> JsonObject put(String key, Collection<T> elements, Function<T, ?> convert) {
        return put(key, elements.stream().map(convert).toList());
    }

    /** The same, but each element is converted only as it is written, so that a long list is never in memory twice. */
    public <T> JsonObject putLazily(String key, List<T> elements, Function<T, ?> convert) {
        return put(key, new AbstractList<Object>() {
            @Override
            public Object get(int index) {
                return convert.apply(elements.get(index));
            }

            @Override
            public int size() {
                return elements.size();
            }
        });
    }

    /** Leaves the key out if the value is null. */
    public JsonObject putIfPresent(String key, @Nullable Object value) {
        return value == null ? this : put(key, value);
    }

    /** Indented, with Unix line ends on every system, and a final one. */
    @Override
    public String toString() {
        Writer text = new StringWriter();
        writeTo(text);
        return text.toString();
    }

    /** The same text in UTF-8. */
    public byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writeTo(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
        return bytes.toByteArray();
    }

    private void writeTo(Writer text) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(separators)
                    .withObjectIndenter(indenter)
                    .withArrayIndenter(indenter));
            write(json, this);
            json.writeRaw('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof JsonObject object) {
            write(json, object.fields);
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(entry.getKey().toString());
                write(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Collection<?> elements) {
            json.writeStartArray();
            for (Object element : elements) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof Double number) {
            json.writeNumber(number);
        } else if (value instanceof Number number) {
            json.writeNumber(number.toString());
        } else if (value instanceof Boolean bool) {
            json.writeBoolean(bool);
        } else {
            json.writeString(value.toString());
        }
    }
}
