package dev.opcompat.internal.json;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.opcompat.Operator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/** Writes a wire type as JSON: indented, with Unix line ends on every system, and a final one. */
public final class Json {
    /** Of every command's JSON. Raised only when a key changes its meaning or goes away. */
    public static final int FORMAT_VERSION = 1;

    private static final ObjectWriter WRITER = JsonMapper.builder()
            .addModule(new SimpleModule().addSerializer(Operator.class, ToStringSerializer.instance))
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .writer(layout());

    private Json() {}

    public static String text(Record document) {
        Writer text = new StringWriter();
        write(document, text);
        return text.toString();
    }

    /** The same text in UTF-8. */
    public static byte[] bytes(Record document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(document, new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
        return bytes.toByteArray();
    }

    /** Converts each element to its wire type. */
    static <T, R> List<R> each(List<T> elements, Function<T, R> convert) {
        return elements.stream().map(convert).toList();
    }

    private static void write(Record document, Writer text) {
        try (text) {
            WRITER.writeValue(text, document);
            text.write('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DefaultPrettyPrinter layout() {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        return new DefaultPrettyPrinter(separators).withObjectIndenter(indenter).withArrayIndenter(indenter);
    }
}
