package dev.opcompat.site;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.DispatchFailure;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.GraphCounts;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.Report;
import dev.opcompat.report.Severity;
import dev.opcompat.report.SourceLine;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Verdict;
import dev.opcompat.report.Weights;
import java.util.List;
import java.util.Map;

/** Hand-built results. */
final class Reports {
    static final Operator SAVED = Operator.parse("aten.istft");
    static final Operator FAILING = Operator.parse("aten.unsqueeze");

    private Reports() {}

    /** A blocked program, with the given text wherever a model can put some. */
    static Report blocked(String name, String text) {
        Finding finding = new Finding(
                FindingKind.NO_CONVERTER,
                Severity.BLOCKED,
                SAVED,
                List.of(FAILING),
                List.of(List.of(SAVED, FAILING)),
                text,
                List.of("Try a newer opset."),
                List.of(new Occurrence(text, new SourceLine("model.py", 7, text), List.of("istft", "istft_1"))));
        Assessment assessment = new Assessment(
                "onnx@2.13",
                "abc",
                Verdict.BLOCKED,
                List.of(finding),
                List.of(new DispatchFailure(SAVED, text, text, List.of("istft", "istft_1"))),
                null);
        Weights.Tally none = new Weights.Tally(Map.of(), Map.of());
        Weights.Tally some = new Weights.Tally(Map.of("float32", 1234L), Map.of("float32", 4936L));
        ValueSpec input = new ValueSpec(
                "x", text, ValueSpec.Kind.TENSOR, "float32", List.of(new Dimension.Dynamic("s0", 2L, 64L)), null, null);
        ProgramReport program = new ProgramReport(
                text,
                name,
                new Provenance("pt2", "8.20", text, "Loads anywhere."),
                new Weights(some, none, none, null, List.of(new Weights.InModule(text, 1234, 0, 0, 4936))),
                new CallSignature(
                        List.of(input), List.of(), text, "()", List.of(new Mutation(Mutation.Kind.BUFFER, text))),
                new GraphCounts(Map.of("call_function", 2), Map.of(SAVED, 2), Map.of(SAVED, 2)),
                List.of(),
                List.of(text),
                List.of(),
                List.of(assessment),
                null);
        return new Report(List.of(program), List.of(new Problem(text, text)));
    }
}
