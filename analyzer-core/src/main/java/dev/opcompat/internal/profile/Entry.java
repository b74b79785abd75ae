package dev.opcompat.internal.profile;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One JSON object of a recorded profile. Databind would read it too, but takes longer to start than a whole run. */
record Entry(Map<String, @Nullable Object> fields) {
    private static final JsonFactory JSON = new JsonFactory();
    private static final Entry EMPTY = new Entry(Map.of());

    /** Reads the object that starts at the offset, and no further than its end or the key {@code operators}. */
    static Entry at(byte[] file, int offset) {
        try (JsonParser parser = JSON.createParser(file, offset, file.length - offset)) {
            parser.nextToken();
            return object(parser);
        } catch (IOException e) {
            throw new UncheckedIOException("A bundled profile is damaged", e);
        }
    }

    private static Entry object(JsonParser parser) throws IOException {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String key = parser.nextFieldName();
                key != null && !key.equals("operators");
                key = parser.nextFieldName()) {
            parser.nextToken();
            fields.put(key, value(parser));
        }
        return new Entry(fields);
    }

    private static @Nullable Object value(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<@Nullable Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser));
            }
            return items;
        } else if (token == JsonToken.START_OBJECT) {
            return object(parser);
        } else if (token.isNumeric()) {
            return token == JsonToken.VALUE_NUMBER_INT
                    ? (Object) parser.getLongValue()
                    : (Object) parser.getDoubleValue();
        } else if (token.isBoolean()) {
            return parser.getBooleanValue();
        }
        return token == JsonToken.VALUE_NULL ? null : parser.getText();
    }

    boolean has(String key) {
        return fields.containsKey(key);
    }

    boolean flag(String key) {
        return Boolean.TRUE.equals(fields.get(key));
    }

    String text(String key, String otherwise) {
        return fields.get(key) instanceof String text ? text : otherwise;
    }

    int integer(String key, int otherwise) {
        return fields.get(key) instanceof Long number ? number.intValue() : otherwise;
    }

    Entry entry(String key) {
        return fields.get(key) instanceof Entry entry ? entry : EMPTY;
    }

    List<?> list(String key) {
        return fields.get(key) instanceof List<?> list ? list : List.of();
    }

    <T> List<T> list(String key, Class<T> type) {
        List<T> items = new ArrayList<>();
        for (Object item : list(key)) {
            items.add(type.cast(item));
        }
        return items;
    }

    List<Operator> operators(String key) {
        List<Operator> operators = new ArrayList<>();
        for (String name : list(key, String.class)) {
            operators.add(Operator.parse(name));
        }
        return operators;
    }

    Condition when() {
        return has("when") ? Condition.parse(text("when", "")) : Condition.ALWAYS;
    }
}
