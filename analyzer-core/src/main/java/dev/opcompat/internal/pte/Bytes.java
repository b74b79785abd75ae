package dev.opcompat.internal.pte;

import dev.opcompat.OpcompatException;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;

/** A file or its start, read page by page as it is asked for, so that weights between the tables are never read. */
final class Bytes {
    private static final int PAGE = 16 * 1024;

    /** A sound file has each byte read a few times. One whose tables all point at the same lists could take hours. */
    private static final int MOST_READS_PER_BYTE = 32;

    private final FileChannel file;
    private final long size;
    private final Map<Long, byte[]> pages = new HashMap<>();
    private long lastPageStart = -1;
    private byte[] lastPage = {};
    private long readsLeft;

    Bytes(FileChannel file, long size) {
        this.file = file;
        this.size = size;
    }

    static OpcompatException damaged(String what) {
        return new OpcompatException("this .pte file is damaged: " + what + ". Copy or export it again.");
    }

    long size() {
        return size;
    }

    void require(long at, long length) {
        if (at < 0 || length < 0 || at > size - length) {
            throw damaged("it is cut short, or an offset in it points outside the program");
        }
    }

    /** A little-endian number of one to eight bytes. */
    long signed(long at, int width) {
        int unused = Long.SIZE - width * Byte.SIZE;
        return unsigned(at, width) << unused >> unused;
    }

    long unsigned(long at, int width) {
        require(at, width);
        long value = 0;
        for (int i = width - 1; i >= 0; i--) {
            value = value << Byte.SIZE | Byte.toUnsignedLong(byteAt(at + i));
        }
        return value;
    }

    byte[] copy(long at, int length) {
        require(at, length);
        byte[] copy = new byte[length];
        for (int i = 0; i < length; i++) {
            copy[i] = byteAt(at + i);
        }
        return copy;
    }

    private byte byteAt(long at) {
        long start = at - at % PAGE;
        if (start != lastPageStart) {
            byte[] page = pages.get(start);
            lastPage = page == null ? load(start) : page;
            lastPageStart = start;
        }
        if (--readsLeft < 0) {
            throw damaged("its tables refer to each other over and over, beyond the limit of " + MOST_READS_PER_BYTE
                    + " reads a byte");
        }
        return lastPage[(int) (at - start)];
    }

    private byte[] load(long start) {
        ByteBuffer page = ByteBuffer.allocate((int) Math.min(PAGE, size - start));
        try {
            while (page.hasRemaining()) {
                if (file.read(page, start + page.position()) < 0) {
                    throw new EOFException("it got shorter while it was read");
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        readsLeft += (long) MOST_READS_PER_BYTE * PAGE;
        pages.put(start, page.array());
        return page.array();
    }
}
