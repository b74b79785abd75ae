package dev.opcompat.internal.text;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads text as editors and shells save it: UTF-8 or UTF-16, with or without a byte order mark, any line ends. */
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
        Charset charset = charsetOf(bytes);
        String text = new String(bytes, charset);
        if (text.indexOf('\0') >= 0) {
            throw new OpcompatException(file + ": is a binary file, not text.");
        }
        if (text.indexOf('\uFFFD') >= 0) {
            refuseMalformed(file, bytes, charset);
        }
        return normalize(text);
    }

    /** As {@link #read}, but bytes of another encoding are replaced: for files of which only the ASCII matters. */
    public static String readLeniently(Path file) {
        byte[] bytes = bytes(file);
        return normalize(new String(bytes, charsetOf(bytes)));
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

    // Without a mark, UTF-16 shows in the zero half of the first character, which is ASCII in every format read here.
    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length >= 2) {
            if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || (bytes[0] != 0 && bytes[1] == 0)) {
                return StandardCharsets.UTF_16LE;
            }
            if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || (bytes[0] == 0 && bytes[1] != 0)) {
                return StandardCharsets.UTF_16BE;
            }
        }
        return StandardCharsets.UTF_8;
    }

    private static void refuseMalformed(String file, byte[] bytes, Charset charset) {
        CharBuffer decoded = CharBuffer.allocate(bytes.length);
        if (charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError()) {
            int line = 1 + (int) decoded.flip().chars().filter(c -> c == '\n').count();
            throw new OpcompatException(
                    new Location(file, line) + ": is not valid " + charset.name() + " text. Save the file as UTF-8.");
        }
    }

    private static String normalize(String text) {
        return (text.startsWith("\uFEFF") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
    }
}
