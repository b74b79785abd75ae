package dev.opcompat.internal.pt2;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.program.Program;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds the programs in an archive of either layout. */
public final class Pt2Reader {
    /** The only graph entry up to PyTorch 2.7. Later archives have ROOT/models/NAME.json. */
    private static final String LEGACY_GRAPH = "serialized_exported_program.json";

    private static final String MODELS = "models/";
    private static final String JSON = ".json";

    private Pt2Reader() {}

    /**
     * Reads every program of a file, sorted by name.
     *
     * @throws OpcompatException saying what the file is and what to do; the caller adds the file's name
     */
    public static List<Program> read(Path file) {
        try {
            WrongFiles.requireZip(file);
            try (ZipFile zip = new ZipFile(file.toFile())) {
                return programs(zip);
            }
        } catch (ZipException | EOFException e) {
            throw new OpcompatException(
                    "the archive is truncated or damaged (" + e.getMessage() + "). Copy or export it again.", e);
        } catch (IOException e) {
            throw new OpcompatException(
                    "cannot be read: " + IoErrors.reason(e) + ". Check the path and its permissions.", e);
        }
    }

    private static List<Program> programs(ZipFile zip) throws IOException {
        List<String> entries = new ArrayList<>();
        for (ZipEntry entry : Collections.list(zip.entries())) {
            entries.add(entry.getName());
        }
        Collections.sort(entries);
        List<Program> programs = new ArrayList<>();
        for (String entry : entries) {
            String root = entry.substring(0, entry.indexOf('/') + 1);
            if (entry.equals(root + LEGACY_GRAPH)) {
                programs.add(program(zip, entry, "model", Map.of()));
            } else if (entry.startsWith(root + MODELS) && entry.endsWith(JSON)) {
                String name = entry.substring(root.length() + MODELS.length(), entry.length() - JSON.length());
                String config = root + "data/weights/" + name + "_weights_config.json";
                Map<String, String> storage =
                        zip.getEntry(config) == null ? Map.of() : parse(zip, config, WeightsConfig::storageKeys);
                programs.add(program(zip, entry, name, storage));
            }
        }
        if (programs.isEmpty()) {
            throw WrongFiles.describeArchive(entries);
        }
        return programs;
    }

    private static Program program(ZipFile zip, String entry, String name, Map<String, String> storage)
            throws IOException {
        return parse(zip, entry, json -> new ProgramParser(json).program(name, storage));
    }

    private static <T> T parse(ZipFile zip, String name, JsonCursor.Parser<T> parser) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        // ZipFile checks no CRC, and one flipped digit would change a count without a word.
        try (CheckedInputStream bytes = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                JsonCursor json = new JsonCursor(bytes)) {
            T result = parser.parse(json);
            json.requireEnd();
            if (bytes.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("wrong checksum for " + name);
            }
            return result;
        } catch (JsonProcessingException e) {
            String reason = e.getOriginalMessage().lines().findFirst().orElse("");
            throw new OpcompatException(
                    "the entry " + name + " is damaged or not from torch.export.save (" + reason
                            + "). Export the program again.",
                    e);
        }
    }
}
