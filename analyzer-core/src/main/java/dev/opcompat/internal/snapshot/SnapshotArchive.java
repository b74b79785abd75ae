package dev.opcompat.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.IoErrors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** A folder of snapshots as one zip file, which is how a release carries them. */
final class SnapshotArchive {
    private static final LocalDateTime NO_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);
    private static final int MAX_MEBIBYTES = 64;

    private SnapshotArchive() {}

    static boolean isNamedLikeOne(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** False for a program that was saved under such a name. */
    static boolean holdsSnapshots(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return !snapshotsIn(zip).isEmpty();
        } catch (IOException | IllegalArgumentException e) {
            return false;
        }
    }

    static byte[] write(Map<String, String> textByPath) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Map.Entry<String, String> file : new TreeMap<>(textByPath).entrySet()) {
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(NO_TIME);
                zip.putNextEntry(entry);
                zip.write(file.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Each snapshot's text by its path. Nothing is unpacked to disk. */
    static Map<String, String> read(Path file) {
        Map<String, String> textByPath = new TreeMap<>();
        int allowed = MAX_MEBIBYTES << 20;
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : snapshotsIn(zip)) {
                try (InputStream in = zip.getInputStream(entry)) {
                    byte[] bytes = in.readNBytes(allowed + 1);
                    allowed -= bytes.length;
                    if (allowed < 0) {
                        throw new OpcompatException(file + ": holds over " + MAX_MEBIBYTES + " MiB of snapshots.");
                    }
                    textByPath.put(entry.getName(), new String(bytes, UTF_8));
                }
            }
        } catch (IOException e) {
            throw IoErrors.cannotRead(file, e);
        }
        return textByPath;
    }

    private static List<? extends ZipEntry> snapshotsIn(ZipFile zip) {
        return Collections.list(zip.entries()).stream()
                .filter(entry -> SnapshotNames.hasSuffix(entry.getName()))
                .toList();
    }
}
