package dev.opcompat;

import dev.opcompat.internal.facts.Facts;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.report.ProgramReport;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The real programs in the test resources, and edited copies of them. */
public final class Fixtures {
    public static final Path FOLDER = Path.of("src/test/resources/programs");

    private Fixtures() {}

    /** A name such as {@code cond} means PyTorch 2.13's; {@code torch-2.4/cond} names another's. */
    public static Path path(String name) {
        return FOLDER.resolve((name.contains("/") ? name : "torch-2.13/" + name) + ".pt2");
    }

    public static Program program(String name) {
        return Pt2Reader.read(path(name)).get(0);
    }

    /** The facts alone, with no backend consulted. */
    public static ProgramReport facts(Path file) {
        return Facts.of(Pt2Reader.read(file).get(0), file.toString(), "model");
    }

    /** Writes a copy of a fixture with its graph's JSON edited. */
    public static Path edited(String name, Path target, UnaryOperator<String> edit) throws IOException {
        return archive(target, Map.of(name + "/models/model.json", edit.apply(graph(name))));
    }

    /** The JSON of a fixture's graph. */
    public static String graph(String name) throws IOException {
        try (ZipFile zip = new ZipFile(path(name).toFile())) {
            ZipEntry entry = zip.getEntry(name + "/models/model.json");
            return new String(zip.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    /** Writes an archive with its entries stored, as PyTorch does. */
    public static Path archive(Path target, Map<String, String> entries) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(target))) {
            for (Map.Entry<String, String> file : entries.entrySet()) {
                byte[] bytes = file.getValue().getBytes(StandardCharsets.UTF_8);
                CRC32 crc = new CRC32();
                crc.update(bytes);
                ZipEntry entry = new ZipEntry(file.getKey());
                entry.setMethod(ZipEntry.STORED);
                entry.setSize(bytes.length);
                entry.setCrc(crc.getValue());
                zip.putNextEntry(entry);
                zip.write(bytes);
            }
        }
        return target;
    }
}
