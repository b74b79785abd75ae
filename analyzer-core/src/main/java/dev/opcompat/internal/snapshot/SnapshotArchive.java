package dev.opcompat.internal.snapshot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Archive;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.Limits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A folder of snapshots as one zip file, which is how a release carries them. */
final class SnapshotArchive {
    private static final LocalDateTime NO_TIME = LocalDateTime.of(1980, 2, 1, 0, 0);

    private SnapshotArchive() {}

    static boolean isNamedLikeOne(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".zip");
    }

    /** False for a program that was saved under such a name. */
    static boolean holdsSnapshots(Path file) {
        try (Archive archive = Archive.open(file)) {
            return !snapshotsIn(archive).isEmpty();
        } catch (IOException | OpcompatException e) {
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

    /** Each snapshot's bytes by its path. Nothing is unpacked to disk. */
    static Map<String, byte[]> read(Path file) {
        Map<String, byte[]> bytesByPath = new TreeMap<>();
        try (Archive archive = Archive.open(file)) {
            List<String> names = snapshotsIn(archive);
            archive.requireAtMost(Limits.SNAPSHOT_MEBIBYTES, names, "snapshots");
            for (String name : names) {
                try (InputStream in = archive.read(name)) {
                    bytesByPath.put(name, in.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw IoErrors.cannotRead(file, e);
        }
        return bytesByPath;
    }

    /** Finder adds a hidden companion of each file to the archives that it makes. */
    private static List<String> snapshotsIn(Archive archive) throws IOException {
        return archive.names().stream()
                .filter(name -> SnapshotNames.hasSuffix(name) && !name.startsWith("__MACOSX/"))
                .toList();
    }
}
