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
import java.util.stream.Stream;

/** Everything about one program: verdicts and findings first, then the facts. */
public final class ProgramContent {
    private final ProgramReport program;
    private final List<Block> blocks = new ArrayList<>();

    private ProgramContent(ProgramReport program) {
        this.program = program;
    }

    public static List<Block> of(ProgramReport program) {
        ProgramContent content = new ProgramContent(program);
        content.blocks.add(new Block.Heading(1, program.name()));
        program.notes()
                .forEach(
                        note -> content.say(Line.EMPTY.status("Note", "warning").text(": " + note)));
        content.blocks.addAll(VerdictContent.of(program));
        content.signature();
        content.weights();
        content.operators();
        content.file();
        return content.blocks;
    }

    private void signature() {
        CallSignature signature = program.signature();
        blocks.add(new Block.Heading(2, "Inputs and outputs"));
        say(Line.ofCode(signature.inputStructure() + " -> " + signature.outputStructure()));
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
                say(Line.of("Changes " + Numbers.counted(names.size(), kind.id()) + " in place: ")
                        .codes(names, ", "));
            }
        }
    }

    private static List<Line> valueRow(String role, ValueSpec value) {
        Set<String> ranges = new LinkedHashSet<>();
        Stream.concat(value.shape().stream(), Stream.ofNullable(value.symbol())).forEach(dimension -> {
            if (dimension instanceof Dimension.Dynamic size && (size.min() != null || size.max() != null)) {
                ranges.add(
                        size.max() == null
                                ? size + " >= " + size.min()
                                : (size.min() == null ? "" : size.min() + " <= ") + size + " <= " + size.max());
            }
        });
        return List.of(
                Line.of(role), Line.ofCode(value.path()), Line.ofCode(value.summary()), Line.EMPTY.codes(ranges, ", "));
    }

    private void weights() {
        Weights weights = program.weights();
        blocks.add(new Block.Heading(2, "Weights"));
        if (weights.modules().isEmpty()) {
            say(Line.of("None."));
            return;
        }
        long parameters = weights.parameters().totalElements();
        Long distinct = weights.distinctParameters();
        String tied = distinct == null || distinct == parameters
                ? ""
                : " (" + Numbers.grouped(distinct) + " with tied weights counted once)";
        say(Line.of(Numbers.counted(parameters, "parameter") + tied + "; " + Numbers.bytes(weights.totalBytes())
                + " with buffers and constants."));
        List<List<Line>> rows = new ArrayList<>();
        tallyRows("parameters", weights.parameters(), rows);
        tallyRows("buffers", weights.buffers(), rows);
        tallyRows("constants", weights.constants(), rows);
        blocks.add(new Block.Table(
                List.of(Column.text("Kind"), Column.text("Dtype"), Column.number("Elements"), Column.number("Size")),
                rows));
        blocks.add(new Block.Folded(
                "Weights of " + Numbers.counted(weights.modules().size(), "module"), List.of(moduleTable(weights))));
    }

    private static void tallyRows(String kind, Weights.Tally tally, List<List<Line>> rows) {
        tally.elements()
                .forEach((dtype, elements) -> rows.add(List.of(
                        Line.of(kind),
                        Line.ofCode(dtype),
                        number(elements),
                        Line.of(Numbers.bytes(tally.bytes().getOrDefault(dtype, 0L))))));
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
                                number(module.parameters()),
                                number(module.buffers()),
                                number(module.constants()),
                                Line.of(Numbers.bytes(module.bytes()))))
                        .toList());
    }

    private void operators() {
        GraphCounts graph = program.graph();
        blocks.add(new Block.Heading(2, "Operators"));
        StringJoiner kinds = new StringJoiner(", ");
        graph.nodeKinds().forEach((kind, count) -> kinds.add(Numbers.grouped(count) + " " + kind));
        say(Line.of(Numbers.counted(graph.calls(), "call") + " of "
                + Numbers.counted(graph.operators().size(), "operator") + ". Nodes of the main graph: " + kinds + "."));
        if (graph.operators().isEmpty()) {
            return;
        }
        List<Column> columns = List.of(Column.text("Operator"), Column.number("Calls"), Column.number("In main graph"));
        int shown = graph.operators().equals(graph.mainGraphOperators()) ? 2 : 3;
        blocks.add(new Block.Table(
                columns.subList(0, shown),
                graph.operators().entrySet().stream()
                        .sorted(Map.Entry.<Operator, Integer>comparingByValue().reversed())
                        .map(calls -> List.of(
                                        Line.ofCode(calls.getKey()),
                                        number(calls.getValue()),
                                        number(graph.mainGraphOperators().getOrDefault(calls.getKey(), 0)))
                                .subList(0, shown))
                        .toList()));
    }

    private void file() {
        Provenance provenance = program.provenance();
        String savedBy = provenance.torchVersion() == null ? "" : ", saved by PyTorch " + provenance.torchVersion();
        List<Line> items = new ArrayList<>();
        items.add(Line.ofCode(program.file())
                .text(": " + provenance.format() + " schema " + provenance.schemaVersion() + savedBy + "."));
        items.add(Line.of(provenance.loadableBy()));
        if (!program.customOperators().isEmpty()) {
            items.add(Line.of("Register these operators before loading it: ").codes(program.customOperators(), ", "));
        }
        blocks.add(new Block.Heading(2, "File"));
        blocks.add(new Block.Bullets(items));
    }

    private void say(Line line) {
        blocks.add(new Block.Paragraph(line));
    }

    static Line number(long number) {
        return Line.of(Numbers.grouped(number));
    }
}
