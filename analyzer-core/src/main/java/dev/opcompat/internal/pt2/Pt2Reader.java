package dev.opcompat.internal.pt2;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.opcompat.OpcompatException;
import dev.opcompat.internal.io.Archive;
import dev.opcompat.internal.io.IoErrors;
import dev.opcompat.internal.io.Limits;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.Signature.Stored;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipException;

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

    /** The entries of one program. Only newer archives have lists, one of weights and one of constants. */
    private record Parts(String name, String graph, List<String> lists) {}

    private static List<Program> programs(Archive archive) throws IOException {
        List<Parts> found = find(archive);
        Limits.require(found.size(), Limits.PROGRAMS_IN_AN_ARCHIVE, "programs in an archive");
        List<String> toRead = new ArrayList<>();
        for (Parts parts : found) {
            toRead.add(parts.graph());
            toRead.addAll(parts.lists());
        }
        archive.requireAtMost(Limits.GRAPH_MEBIBYTES, toRead, "graphs");
        List<Program> programs = new ArrayList<>();
        for (Parts parts : found) {
            Map<String, Stored> storage = new HashMap<>();
            for (String list : parts.lists()) {
                String folder = list.substring(0, list.lastIndexOf('/') + 1);
                storage.putAll(parse(
                        archive, list, json -> WeightsConfig.read(json, entry -> archive.size(folder + entry))));
            }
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
                found.add(new Parts("model", entry, List.of()));
            } else if (entry.startsWith(root + MODELS) && entry.endsWith(JSON)) {
                String name = entry.substring(root.length() + MODELS.length(), entry.length() - JSON.length());
                List<String> lists = Stream.of("weights", "constants")
                        .map(kind -> root + "data/" + kind + "/" + name + "_" + kind + "_config.json")
                        .filter(archive::has)
                        .toList();
                found.add(new Parts(name, entry, lists));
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
