package dev.opcompat.internal.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** A zip file whose entries are held to the sizes and checksums that it declares, which {@link ZipFile} does not do. */
public final class Archive implements Closeable {
    private static final String ENTRIES = "entries in an archive";
    private static final int ZIP64_TAIL = 56 + 20 + 22;
    private static final int ZIP64_SIGNATURE = 0x06064b50;
    private static final int ZIP64_ENTRIES_AT = 32;

    private final ZipFile zip;

    private Archive(ZipFile zip) {
        this.zip = zip;
    }

    /** Any damage, here and in the other methods, is a {@link ZipException} or an {@link java.io.EOFException}. */
    public static Archive open(Path file) throws IOException {
        Limits.require(declaredEntries(file), Limits.ARCHIVE_ENTRIES, ENTRIES);
        try {
            return new Archive(FileNames.isGarbled(file) ? throughLink(file) : new ZipFile(file.toFile()));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw badDirectory(e);
        }
    }

    /**
     * ZipFile loads the whole list of entries before it tells how long that is, and millions would fill the heap. More
     * than 65,535 need the zip64 record, which writers put just before the two that end the file. Zero without it.
     */
    private static long declaredEntries(Path file) throws IOException {
        ByteBuffer tail = ByteBuffer.allocate(ZIP64_TAIL).order(ByteOrder.LITTLE_ENDIAN);
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            channel.position(Math.max(0, channel.size() - ZIP64_TAIL)).read(tail);
        }
        return tail.getInt(0) == ZIP64_SIGNATURE ? tail.getLong(ZIP64_ENTRIES_AT) : 0;
    }

    /** ZipFile takes a name as text, so a file whose name Java cannot spell gets another for a moment. */
    private static ZipFile throughLink(Path file) throws IOException {
        Path folder = Files.createTempDirectory("opcompat");
        Path link = folder.resolve("archive");
        try {
            return new ZipFile(
                    Files.createSymbolicLink(link, file.toAbsolutePath()).toFile());
        } finally {
            Files.deleteIfExists(link);
            Files.delete(folder);
        }
    }

    /**
     * The names of the entries, sorted.
     *
     * @throws dev.opcompat.OpcompatException if there are too many
     */
    public List<String> names() throws ZipException {
        Limits.require(zip.size(), Limits.ARCHIVE_ENTRIES, ENTRIES);
        Set<String> names = new TreeSet<>();
        try {
            for (Enumeration<? extends ZipEntry> entries = zip.entries(); entries.hasMoreElements(); ) {
                names.add(entries.nextElement().getName());
            }
        } catch (IllegalArgumentException e) {
            throw badDirectory(e);
        }
        return List.copyOf(names);
    }

    public boolean has(String name) {
        return zip.getEntry(name) != null;
    }

    /** The size that the archive declares for an entry once inflated, which is not read; null if it has no such entry. */
    public @Nullable Long size(String name) {
        ZipEntry entry = zip.getEntry(name);
        return entry == null || entry.getSize() < 0 ? null : Long.valueOf(entry.getSize());
    }

    /** Refuses entries that together inflate to more than this, before any of them is read. */
    public void requireAtMost(int mebibytes, Collection<String> names, String what) throws ZipException {
        long left = (long) mebibytes << 20;
        for (String name : names) {
            long size = entry(name).getSize();
            if (size < 0 || size > left) {
                throw Limits.exceeded(mebibytes, "MiB of " + what + ", once inflated");
            }
            left -= size;
        }
    }

    /** An entry's bytes. The checksum is verified when their end is reached. */
    public InputStream read(String name) throws IOException {
        ZipEntry entry = entry(name);
        return new Verified(zip.getInputStream(entry), entry);
    }

    private ZipEntry entry(String name) throws ZipException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("the entry " + name + " is listed but cannot be found");
        }
        return entry;
    }

    private static ZipException badDirectory(RuntimeException cause) {
        ZipException damaged = new ZipException("its list of entries is malformed");
        damaged.initCause(cause);
        return damaged;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }

    private static final class Verified extends CheckedInputStream {
        private final ZipEntry entry;
        private long count;

        Verified(InputStream bytes, ZipEntry entry) {
            super(bytes, new CRC32());
            this.entry = entry;
        }

        @Override
        public int read() throws IOException {
            int value = super.read();
            verify(value < 0 ? -1 : 1);
            return value;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = super.read(buffer, offset, length);
            verify(read);
            return read;
        }

        private void verify(int read) throws ZipException {
            count += Math.max(read, 0);
            if (count > entry.getSize()) {
                throw new ZipException(entry.getName() + " is larger than the archive says");
            }
            if (read < 0 && getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("wrong checksum for " + entry.getName());
            }
        }
    }
}
