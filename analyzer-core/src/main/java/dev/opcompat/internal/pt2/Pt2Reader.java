package dev.opcompat.internal.pt2;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Archive;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.program.Program;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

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
            try (Archive archive = Archive.open(file)) {
                return programs(archive);
            }
        } catch (ZipException | EOFException e) {
            throw new OpcompatException(
                    "the archive is truncated or damaged (" + e.getMessage() + "). Copy or export it again.", e);
        } catch (IOException e) {
            throw IoErrors.cannotRead(e);
        }
    }

    /** The entries of one program. Only newer archives have a list of weights. */
    private record Parts(
            String name, String graph, @Nullable String weights) {}

    private static List<Program> programs(Archive archive) throws IOException {
        List<Parts> found = find(archive);
        Limits.require(found.size(), Limits.PROGRAMS_IN_AN_ARCHIVE, "programs in an archive");
        List<String> toRead = new ArrayList<>();
        for (Parts parts : found) {
            toRead.add(parts.graph());
            if (parts.weights() != null) {
                toRead.add(parts.weights());
            }
        }
        archive.requireAtMost(Limits.GRAPH_MEBIBYTES, toRead, "graphs");
        List<Program> programs = new ArrayList<>();
        for (Parts parts : found) {
            Map<String, String> storage =
                    parts.weights() == null ? Map.of() : parse(archive, parts.weights(), WeightsConfig::storageKeys);
            programs.add(parse(archive, parts.graph(), json -> new ProgramParser(json).program(parts.name(), storage)));
        }
        return programs;
    }

    private static List<Parts> find(Archive archive) throws IOException {
        List<String> entries = archive.names();
        List<Parts> found = new ArrayList<>();
        for (String entry : entries) {
            String root = entry.substring(0, entry.indexOf('/') + 1);
            if (entry.equals(root + LEGACY_GRAPH)) {
                found.add(new Parts("model", entry, null));
            } else if (entry.startsWith(root + MODELS) && entry.endsWith(JSON)) {
                String name = entry.substring(root.length() + MODELS.length(), entry.length() - JSON.length());
                String config = root + "data/weights/" + name + "_weights_config.json";
                found.add(new Parts(name, entry, archive.has(config) ? config : null));
            }
        }
        if (found.isEmpty()) {
            throw WrongFiles.describeArchive(entries);
        }
        return found;
    }

    private static <T> T parse(Archive archive, String name, JsonCursor.Parser<T> parser) throws IOException {
        try (InputStream bytes = archive.read(name);
                JsonCursor json = new JsonCursor(bytes)) {
            T result = parser.parse(json);
            json.requireEnd();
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
