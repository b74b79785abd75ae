package dev.opcompat.site.internal.content;

import dev.opcompat.report.Backend;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The list of backends. */
public final class ProfileContent {

    private ProfileContent() {}

    public static List<Block> ofBackends(List<Backend> backends) {
        List<Column> columns = List.of(
                Column.text("Id"), Column.text("Backend"), Column.text("If unsupported"), Column.text("Recorded with"));
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Table(
                columns, backends.stream().map(ProfileContent::row).toList()));
        List<Line> notes = new ArrayList<>(List.of(Line.of("A bare name stands for the newest version.")));
        for (Backend backend : backends) {
            if (!backend.variants().isEmpty()) {
                notes.add(Line.ofCode(backend.id())
                        .text(" means ")
                        .code(backend.id() + "+" + backend.defaultVariant())
                        .text(". Its variants: " + String.join(", ", backend.variants()) + "."));
            }
        }
        blocks.add(new Block.Bullets(notes));
        return blocks;
    }

    private static List<Line> row(Backend backend) {
        return List.of(
                Line.ofCode(backend.id()),
                Line.of(backend.title()),
                Line.of(backend.blocks() ? "blocks" : "falls back"),
                versions(backend));
    }

    /** Such as {@code onnxscript 0.7.1, torch 2.13.0}. */
    public static Line versions(Backend backend) {
        return Line.of(backend.recordedWith().entrySet().stream()
                .map(version -> version.getKey() + " " + version.getValue())
                .collect(Collectors.joining(", ")));
    }
}
