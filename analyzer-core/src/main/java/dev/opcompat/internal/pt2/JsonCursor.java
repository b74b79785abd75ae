package dev.opcompat.internal.pt2;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks a JSON stream with type checks. The cursor always stands on the first token of the value to read next, and each
 * reading method leaves it on that value's last token.
 */
final class JsonCursor implements AutoCloseable {
    /** PyTorch writes UTF-8 only, and up to 2.6 it writes Infinity and NaN as bare tokens. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(new JsonLimits())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.CHARSET_DETECTION)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .build();

    /** Reads one value. */
    interface Parser<T> {
        T parse(JsonCursor json) throws IOException;
    }

    private final JsonParser parser;
    private String field = "";

    JsonCursor(InputStream bytes) throws IOException {
        parser = FACTORY.createParser(bytes);
        parser.nextToken();
    }

    /** For the JSON that some strings hold. */
    JsonCursor(String text) throws IOException {
        parser = FACTORY.createParser(text);
        parser.nextToken();
    }

    void beginObject() throws IOException {
        require(isObject(), "an object");
    }

    /** Moves to the next field's value; false at the end of the object. */
    boolean nextField() throws IOException {
        String name = parser.nextFieldName();
        if (name == null) {
            return false;
        }
        field = name;
        parser.nextToken();
        return true;
    }

    /** The name of the field entered last. */
    String field() {
        return field;
    }

    /** Enters a union, which is an object with one field, and gives its tag. */
    String beginUnion() throws IOException {
        beginObject();
        require(nextField(), "a tagged value");
        return field;
    }

    void endUnion() throws IOException {
        require(!nextField(), "one tag only");
    }

    void beginArray() throws IOException {
        require(isArray(), "a list");
    }

    /** Moves to the next element; false at the end of the array. */
    boolean nextElement() throws IOException {
        return parser.nextToken() != JsonToken.END_ARRAY;
    }

    <T> List<T> list(Parser<T> element) throws IOException {
        beginArray();
        List<T> elements = new ArrayList<>();
        while (nextElement()) {
            elements.add(element.parse(this));
        }
        return elements;
    }

    boolean isNull() {
        return parser.hasToken(JsonToken.VALUE_NULL);
    }

    boolean isText() {
        return parser.hasToken(JsonToken.VALUE_STRING);
    }

    boolean isArray() {
        return parser.hasToken(JsonToken.START_ARRAY);
    }

    boolean isObject() {
        return parser.hasToken(JsonToken.START_OBJECT);
    }

    String text() throws IOException {
        require(isText(), "text");
        return parser.getText();
    }

    /** Any value that is not a container, as it is written. */
    String scalarText() throws IOException {
        require(!isArray() && !isObject() && parser.hasCurrentToken(), "a plain value");
        return parser.getText();
    }

    /** Python's integers have no limit; one beyond a long means "no end" wherever it occurs, and is clamped. */
    long integer() throws IOException {
        if (isBoolean()) {
            return bool() ? 1 : 0;
        }
        require(parser.hasToken(JsonToken.VALUE_NUMBER_INT), "an integer");
        if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
            return parser.getBigIntegerValue().signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
        }
        return parser.getLongValue();
    }

    @Nullable
    Long optionalInteger() throws IOException {
        return isNull() ? null : Long.valueOf(integer());
    }

    /** An end of a range; null if it has none, which PyTorch 2.5 and older may write as Infinity. */
    @Nullable
    Long bound() throws IOException {
        boolean infinite = parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) && Double.isInfinite(parser.getDoubleValue());
        return infinite ? null : optionalInteger();
    }

    /** From PyTorch 2.9, a float that is not finite is a string. */
    double real() throws IOException {
        if (!isText()) {
            require(parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT) || parser.isExpectedNumberIntToken(), "a number");
            return parser.getDoubleValue();
        }
        return switch (text()) {
            case "Infinity" -> Double.POSITIVE_INFINITY;
            case "-Infinity" -> Double.NEGATIVE_INFINITY;
            case "NaN" -> Double.NaN;
            default -> throw malformed("expected a number in '" + field + "'");
        };
    }

    boolean bool() throws IOException {
        require(isBoolean(), "true or false");
        return parser.hasToken(JsonToken.VALUE_TRUE);
    }

    private boolean isBoolean() {
        return parser.hasToken(JsonToken.VALUE_TRUE) || parser.hasToken(JsonToken.VALUE_FALSE);
    }

    void skip() throws IOException {
        parser.skipChildren();
    }

    void requireEnd() throws IOException {
        if (parser.nextToken() != null) {
            throw malformed("text follows the end");
        }
    }

    /** Gives a field's value, or fails if the object just read did not have it. */
    <T> T required(@Nullable T value, String name) throws IOException {
        if (value == null) {
            throw malformed("'" + name + "' is missing");
        }
        return value;
    }

    IOException malformed(String reason) {
        return new JsonParseException(parser, reason);
    }

    private void require(boolean condition, String expected) throws IOException {
        if (!condition) {
            throw malformed("expected " + expected + (field.isEmpty() ? "" : " in '" + field + "'"));
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
