package dev.opcompat.internal.text;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads text as editors and shells save it: UTF-8, or what a byte order mark says, with any line ends. */
public final class TextFiles {
    private static final int MAX_BYTES = Limits.TEXT_MEBIBYTES << 20;

    private TextFiles() {}

    /**
     * The file's text, with no byte order mark and with {@code \n} for every line end.
     *
     * @throws OpcompatException if the file is unreadable, too large, or not text in one of those encodings
     */
    public static String read(Path file) {
        return decode(bytes(file), file.toString());
    }

    /** As {@link #read}, for bytes that are already in memory. The name stands for the file in messages. */
    public static String decode(byte[] bytes, String file) {
        Decoded decoded = Decoded.of(bytes);
        String text = decoded.text();
        if (text.indexOf('\0') >= 0) {
            throw new OpcompatException(file + ": is a binary file, not text. If it is UTF-16, save it as UTF-8.");
        }
        if (decoded.malformed()) {
            int line = 1
                    + (int) text.chars()
                            .takeWhile(c -> c != '\uFFFD')
                            .filter(c -> c == '\n')
                            .count();
            throw new OpcompatException(new Location(file, line) + ": is not valid "
                    + decoded.charset().name() + " text. Save the file as UTF-8.");
        }
        return text;
    }

    /** As {@link #read}, but bytes of another encoding are replaced: for files of which only the ASCII matters. */
    public static String readLeniently(Path file) {
        return Decoded.of(bytes(file)).text();
    }

    private static byte[] bytes(Path file) {
        if (Files.isDirectory(file)) {
            throw new OpcompatException(file + ": is a folder, not a file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new OpcompatException(
                        file + ": is over " + Limits.TEXT_MEBIBYTES + " MiB, the limit for a text file.");
            }
            return bytes;
        } catch (IOException e) {
            throw IoErrors.cannotRead(file, e);
        }
    }

    /** If the bytes are malformed, the text has U+FFFD in place of the wrong ones. */
    private record Decoded(String text, Charset charset, boolean malformed) {
        Decoded {
            text = text.replace("\r\n", "\n").replace('\r', '\n');
        }

        static Decoded of(byte[] bytes) {
            YamlUnicodeReader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes));
            StringWriter text = new StringWriter(bytes.length);
            try (reader) {
                reader.transferTo(text);
                return new Decoded(text.toString(), reader.getEncoding(), false);
            } catch (IOException malformed) {
                String replaced = new String(bytes, reader.getEncoding()).replaceFirst("^\uFEFF", "");
                return new Decoded(replaced, reader.getEncoding(), true);
            }
        }
    }
}
