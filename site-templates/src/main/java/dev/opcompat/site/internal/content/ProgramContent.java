package dev.opcompat.site.internal.content;

import dev.opcompat.Operator;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.GraphCounts;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Weights;
import dev.opcompat.site.internal.document.Block;
import dev.opcompat.site.internal.document.Block.Column;
import dev.opcompat.site.internal.document.Line;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;

/** Everything about one program: verdicts and findings first, then the facts. */
public final class ProgramContent {
    private ProgramContent() {}

    /** A whole document. A page of the site puts the same sections among its drawings. */
    public static List<Block> of(ProgramReport program) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Heading(1, program.name()));
        blocks.addAll(notes(program));
        blocks.addAll(VerdictContent.of(program));
        blocks.add(new Block.Heading(2, "Inputs and outputs"));
        blocks.addAll(signature(program));
        if (program.plan() != null) {
            blocks.add(new Block.Heading(2, PlanContent.TITLE));
            blocks.addAll(PlanContent.of(program));
        }
        blocks.add(new Block.Heading(2, "Weights"));
        blocks.addAll(weights(program));
        blocks.add(new Block.Heading(2, "Operators"));
        blocks.addAll(operators(program, Line::ofCode));
        blocks.add(new Block.Heading(2, "File"));
        blocks.addAll(file(program));
        return blocks;
    }

    /** The signature, and a line each for the weights, the calls and the file. */
    static List<Block> summary(ProgramReport program) {
        List<Block> blocks = new ArrayList<>(signature(program));
        if (program.plan() != null) {
            blocks.addAll(PlanContent.of(program));
        }
        if (!program.weights().modules().isEmpty()) {
            blocks.add(weights(program).get(0));
        }
        blocks.add(operators(program, Line::ofCode).get(0));
        blocks.addAll(file(program));
        return blocks;
    }

    public static List<Block> notes(ProgramReport program) {
        return program.notes().stream()
                .<Block>map(note ->
                        new Block.Paragraph(Line.EMPTY.status("Note", "warning").text(": " + note)))
                .toList();
    }

    public static List<Block> signature(ProgramReport program) {
        CallSignature signature = program.signature();
        List<Block> blocks = new ArrayList<>();
        blocks.add(new Block.Paragraph(Line.ofCode(signature.inputStructure() + " -> " + signature.outputStructure())));
        List<List<Line>> rows = new ArrayList<>();
        signature.inputs().forEach(input -> rows.add(valueRow("input", input)));
        signature.outputs().forEach(output -> rows.add(valueRow("output", output)));
        List<Column> columns =
                Stream.of("Role", "Value", "Type", "Ranges").map(Column::text).toList();
        int shown = rows.stream().anyMatch(row -> !row.get(3).plain().isEmpty()) ? 4 : 3;
        blocks.add(new Block.Table(
                columns.subList(0, shown),
                rows.stream().map(row -> row.subList(0, shown)).toList()));
        for (Mutation.Kind kind : Mutation.Kind.values()) {
            List<String> names = signature.mutations().stream()
                    .filter(mutation -> mutation.kind() == kind)
                    .map(Mutation::name)
                    .toList();
            if (!names.isEmpty()) {
                blocks.add(new Block.Paragraph(
                        Line.of("Changes " + Numbers.counted(names.size(), kind.id()) + " in place: ")
                                .codes(names, ", ")));
            }
        }
        return blocks;
    }

    private static List<Line> valueRow(String role, ValueSpec value) {
        Set<String> ranges = new LinkedHashSet<>();
        Stream.concat(value.shape().stream(), Stream.ofNullable(value.symbol())).forEach(dimension -> {
            if (dimension instanceof Dimension.Dynamic size
                    && (size.min() != null || size.max() != null)
                    && !size.isBareBound()) {
                ranges.add(
                        size.max() == null
                                ? size + " >= " + size.min()
                                : (size.min() == null ? "" : size.min() + " <= ") + size + " <= " + size.max());
            }
        });
        return List.of(
                Line.of(role), Line.ofCode(value.path()), Line.ofCode(value.summary()), Line.EMPTY.codes(ranges, ", "));
    }

    /** A sentence, then the tables. */
    public static List<Block> weights(ProgramReport program) {
        Weights weights = program.weights();
        List<Block> blocks = new ArrayList<>();
        if (weights.modules().isEmpty()) {
            blocks.add(new Block.Paragraph(Line.of("None.")));
            return blocks;
        }
        long parameters = weights.parameters().totalElements();
        Long distinct = weights.distinctParameters();
        String tied = distinct == null || distinct == parameters
                ? ""
                : " (" + Numbers.grouped(distinct) + " with tied weights counted once)";
        String size = Numbers.bytes(weights.totalBytes());
        blocks.add(new Block.Paragraph(Line.of(
                program.plan() == null
                        ? Numbers.counted(parameters, "parameter") + tied + "; " + size + " with buffers and constants."
                        : size + ". A .pte keeps parameters among its constants.")));
        List<List<Line>> rows = new ArrayList<>();
        tallyRows("parameters", weights.parameters(), rows);
        tallyRows("buffers", weights.buffers(), rows);
        tallyRows("constants", weights.constants(), rows);
        blocks.add(new Block.Table(
                List.of(Column.text("Kind"), Column.text("Dtype"), Column.number("Elements"), Column.number("Size")),
                rows));
        blocks.add(new Block.Folded(
                "Weights of " + Numbers.counted(weights.modules().size(), "module"), List.of(moduleTable(weights))));
        return blocks;
    }

    private static void tallyRows(String kind, Weights.Tally tally, List<List<Line>> rows) {
        // What a delegate has packed has a size, and no elements to count.
        tally.bytes()
                .forEach((dtype, bytes) -> rows.add(List.of(
                        Line.of(kind),
                        Line.ofCode(dtype),
                        tally.elements().containsKey(dtype)
                                ? Numbers.line(tally.elements().get(dtype))
                                : Line.EMPTY,
                        Line.of(Numbers.bytes(bytes)))));
    }

    private static Block moduleTable(Weights weights) {
        return new Block.Table(
                List.of(
                        Column.text("Module"),
                        Column.number("Parameters"),
                        Column.number("Buffers"),
                        Column.number("Constants"),
                        Column.number("Size")),
                weights.modules().stream()
                        .map(module -> List.of(
                                module.module().isEmpty() ? Line.of("(root)") : Line.ofCode(module.module()),
                                Numbers.line(module.parameters()),
                                Numbers.line(module.buffers()),
                                Numbers.line(module.constants()),
                                Line.of(Numbers.bytes(module.bytes()))))
                        .toList());
    }

    /** A sentence, then the table. */
    public static List<Block> operators(ProgramReport program, Function<Operator, Line> naming) {
        GraphCounts graph = program.graph();
        List<Block> blocks = new ArrayList<>();
        StringJoiner kinds = new StringJoiner(", ");
        graph.nodeKinds().forEach((kind, count) -> kinds.add(Numbers.grouped(count) + " " + kind));
        blocks.add(new Block.Paragraph(Line.of(Numbers.counted(graph.calls(), "call") + " of "
                + Numbers.counted(graph.operators().size(), "operator") + ". Nodes of the main graph: " + kinds
                + ".")));
        if (graph.operators().isEmpty()) {
            return blocks;
        }
        List<Column> columns = List.of(Column.text("Operator"), Column.number("Calls"), Column.number("In main graph"));
        int shown = graph.operators().equals(graph.mainGraphOperators()) ? 2 : 3;
        blocks.add(new Block.Table(
                columns.subList(0, shown),
                graph.operators().entrySet().stream()
                        .sorted(Map.Entry.<Operator, Integer>comparingByValue().reversed())
                        .map(calls -> List.of(
                                        naming.apply(calls.getKey()),
                                        Numbers.line(calls.getValue()),
                                        Numbers.line(graph.mainGraphOperators().getOrDefault(calls.getKey(), 0)))
                                .subList(0, shown))
                        .toList()));
        return blocks;
    }

    public static List<Block> file(ProgramReport program) {
        Provenance provenance = program.provenance();
        String savedBy = provenance.torchVersion() == null ? "" : ", saved by PyTorch " + provenance.torchVersion();
        List<Line> items = new ArrayList<>();
        items.add(Line.ofCode(program.file())
                .text(": " + provenance.format() + " schema " + provenance.schemaVersion() + savedBy + "."));
        items.add(Line.of(provenance.loadableBy()));
        if (!program.customOperators().isEmpty()) {
            items.add(Line.of("Register these operators before loading it: ").codes(program.customOperators(), ", "));
        }
        return List.of(new Block.Bullets(items));
    }
}
