package dev.opcompat.internal.io;

import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Eight hex digits. They only have to notice change, and a cryptographic hash is slow to start. */
public final class Checksums {
    private Checksums() {}

    public static String of(byte[] content) {
        CRC32 checksum = new CRC32();
        checksum.update(content);
        return Long.toHexString(checksum.getValue() | 1L << Integer.SIZE).substring(1);
    }

    public static String of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }
}
