package dev.opcompat.site.internal.content;

import dev.opcompat.internal.condition.Condition;
import dev.opcompat.report.Backend;
import dev.opcompat.report.Explanation;
import dev.opcompat.report.Explanation.Limit;
import dev.opcompat.report.Explanation.OnBackend;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The list of backends, and what they do with an operator. */
public final class ProfileContent {
    private static final int MOST_LOWERED = 4;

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

    public static List<Block> ofExplanations(List<Explanation> explanations) {
        List<Column> columns = List.of(Column.text("Backend"), Column.text("Support"), Column.text("How"));
        List<Block> blocks = new ArrayList<>();
        for (Explanation explanation : explanations) {
            blocks.add(new Block.Heading(1, Line.ofCode(explanation.operator())));
            if (!explanation.schema().isEmpty()) {
                blocks.add(new Block.Paragraph(Line.ofCode(explanation.schema())));
            }
            blocks.add(new Block.Table(
                    columns,
                    explanation.backends().stream()
                            .map(on -> List.of(
                                    Line.of(on.backend()), Line.of(on.support().id()), how(on)))
                            .toList()));
            List<Line> limits = explanation.backends().stream()
                    .flatMap(on -> on.limits().stream().map(limit -> limit(on.backend(), limit)))
                    .toList();
            if (!limits.isEmpty()) {
                blocks.add(new Block.Bullets(limits));
            }
        }
        return blocks;
    }

    private static Line how(OnBackend on) {
        if (on.lowersTo().isEmpty()) {
            boolean vanishes = on.support() == Explanation.Support.SUPPORTED;
            return Line.of(on.converted() ? "as it is" : vanishes ? "dropped or folded" : "");
        }
        return lowering(on, MOST_LOWERED);
    }

    /** The first operators that a backend lowers one to. */
    public static Line lowering(OnBackend on, int most) {
        return Line.of(on.converted() ? "as it is, or with " : "lowered to ").plus(Line.someCodes(on.lowersTo(), most));
    }

    /** Such as {@code onnxscript 0.7.1, torch 2.13.0}. */
    public static Line versions(Backend backend) {
        return Line.of(backend.recordedWith().entrySet().stream()
                .map(version -> version.getKey() + " " + version.getValue())
                .collect(Collectors.joining(", ")));
    }

    /** A limit's condition as a clause. Only JSON has the formula. */
    public static String when(Limit limit) {
        return Condition.recorded(limit.when()).inWords();
    }

    private static Line limit(String backend, Limit limit) {
        Line start = Line.of(backend);
        return (limit.when().isEmpty() ? start : start.text(", when " + when(limit))).text(": " + limit.reason());
    }
}
