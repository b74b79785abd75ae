package dev.opcompat.internal.io;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A bundled JSON object with one sorted line per operator. A program calls a few dozen of the thousands, so lines are
 * found by bisection, and only those are parsed.
 */
public final class OperatorLines {
    /** Strict, so that a misspelt key is an error. A list, map or string that is left out is empty. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .withConfigOverride(List.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Map.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(
                    String.class, type -> type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .build();

    private final byte[] bytes;
    private final int firstLine;

    /** Lines can be long, and every bisection tries the same offsets first. */
    private final Map<Integer, Integer> lineStarts = new ConcurrentHashMap<>();

    public OperatorLines(byte[] bytes) {
        this.bytes = bytes;
        this.firstLine = indexOf('\n', 0) + 1;
    }

    /** Null if the jar lacks it. */
    public static byte @Nullable [] resource(Class<?> beside, String name) {
        try (InputStream stream = beside.getResourceAsStream(name)) {
            return stream == null ? null : stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads the JSON value that starts at the offset. */
    public static <T> T read(byte[] json, int offset, Class<T> type) {
        try {
            return JSON.readValue(json, offset, json.length - offset, type);
        } catch (IOException e) {
            throw new UncheckedIOException("A bundled file is damaged", e);
        }
    }

    public String checksum() {
        return Checksums.of(bytes);
    }

    public <T> @Nullable T find(String key, Class<T> type) {
        byte[] wanted = key.getBytes(StandardCharsets.UTF_8);
        int low = firstLine;
        int high = bytes.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int line = lineStarts.computeIfAbsent(middle, this::startOfLine);
            if (line < low) {
                low = middle + 1; // No line starts in the lower half.
                continue;
            }
            int keyEnd = indexOf('"', line + 1);
            int order = bytes[line] == '"' ? Arrays.compare(bytes, line + 1, keyEnd, wanted, 0, wanted.length) : 1;
            if (order == 0) {
                return read(bytes, keyEnd + 2, type);
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = line;
            }
        }
        return null;
    }

    /** In order. */
    public List<String> keys() {
        List<String> keys = new ArrayList<>();
        for (int line = firstLine; line < bytes.length && bytes[line] == '"'; line = indexOf('\n', line) + 1) {
            keys.add(new String(bytes, line + 1, indexOf('"', line + 1) - line - 1, StandardCharsets.UTF_8));
        }
        return keys;
    }

    private int startOfLine(int offset) {
        int start = offset;
        while (start > 0 && bytes[start - 1] != '\n') {
            start--;
        }
        return start;
    }

    private int indexOf(char wanted, int from) {
        int at = from;
        while (at < bytes.length && bytes[at] != wanted) {
            at++;
        }
        return at;
    }
}
