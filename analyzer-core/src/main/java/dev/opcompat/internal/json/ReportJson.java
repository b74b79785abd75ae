package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.Dimension;
import dev.opcompat.report.DispatchFailure;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.SourceLine;
import dev.opcompat.report.ValueSpec;
import dev.opcompat.report.Weights;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The JSON of {@code inspect} and of {@code report.json}. */
public final class ReportJson {
    /** Of every command's JSON. Raised only when a key changes its meaning or goes away. */
    public static final int FORMAT_VERSION = 1;

    private ReportJson() {}

    public static JsonObject of(Report report) {
        return new JsonObject()
                .put("formatVersion", FORMAT_VERSION)
                .putLazily("programs", report.programs(), ReportJson::program)
                .put("problems", report.problems(), ReportJson::problem);
    }

    public static JsonObject problem(Problem problem) {
        return new JsonObject().put("file", problem.file()).put("reason", problem.reason());
    }

    private static JsonObject program(ProgramReport program) {
        Weights weights = program.weights();
        CallSignature signature = program.signature();
        return new JsonObject()
                .put("file", program.file())
                .put("name", program.name())
                .put("format", program.provenance().format())
                .put("schemaVersion", program.provenance().schemaVersion())
                .put("torchVersion", program.provenance().torchVersion())
                .put("loadableBy", program.provenance().loadableBy())
                .put("customOperators", program.customOperators())
                .put("notes", program.notes())
                .put("backends", program.backends(), ReportJson::assessment)
                .put("warnings", program.warnings(), ReportJson::finding)
                .put("inputs", signature.inputs(), ReportJson::value)
                .put("outputs", signature.outputs(), ReportJson::value)
                .put("inputStructure", signature.inputStructure())
                .put("outputStructure", signature.outputStructure())
                .put("mutations", signature.mutations(), ReportJson::mutation)
                .put("parameters", weights.parameters().elements())
                .put("buffers", weights.buffers().elements())
                .put("constants", weights.constants().elements())
                .put("distinctParameters", weights.distinctParameters())
                .put("bytes", bytes(weights))
                .put("modules", weights.modules(), ReportJson::module)
                .put("nodeKinds", program.graph().nodeKinds())
                .put("mainGraphOperators", program.graph().mainGraphOperators())
                .put("operators", program.graph().operators())
                .putIfPresent("plan", program.plan() == null ? null : PlanJson.of(program.plan()));
    }

    private static JsonObject bytes(Weights weights) {
        return new JsonObject()
                .put("parameters", weights.parameters().bytes())
                .put("buffers", weights.buffers().bytes())
                .put("constants", weights.constants().bytes())
                .put("total", weights.totalBytes());
    }

    private static JsonObject module(Weights.InModule module) {
        return new JsonObject()
                .put("module", module.module())
                .put("parameters", module.parameters())
                .put("buffers", module.buffers())
                .put("constants", module.constants())
                .put("bytes", module.bytes());
    }

    private static JsonObject mutation(Mutation mutation) {
        return new JsonObject().put("kind", mutation.kind().id()).put("name", mutation.name());
    }

    public static JsonObject value(ValueSpec value) {
        JsonObject json = new JsonObject()
                .put("name", value.name())
                .put("path", value.path())
                .put("kind", value.kind().id());
        if (value.dtype() != null) {
            json.put("dtype", value.dtype()).put("shape", value.shape(), ReportJson::dimension);
        }
        List<Dimension> dimensions = new ArrayList<>(value.shape());
        Dimension symbol = value.symbol();
        if (symbol != null) {
            json.put("expression", dimension(symbol));
            dimensions.add(symbol);
        }
        Map<String, JsonObject> ranges = new LinkedHashMap<>();
        for (Dimension dimension : dimensions) {
            if (dimension instanceof Dimension.Dynamic size) {
                ranges.put(
                        size.expression(),
                        new JsonObject().put("min", size.min()).put("max", size.max()));
            }
        }
        return json.putIfPresent("ranges", ranges.isEmpty() ? null : ranges).putIfPresent("value", value.value());
    }

    private static Object dimension(Dimension dimension) {
        return dimension instanceof Dimension.Static fixed ? (Object) fixed.size() : dimension.toString();
    }

    private static JsonObject assessment(Assessment assessment) {
        Partition partition = assessment.partition();
        Map<Operator, Integer> failures = new TreeMap<>();
        for (DispatchFailure failure : assessment.dispatchFailures()) {
            failures.merge(failure.operator(), failure.nodes().size(), Integer::sum);
        }
        return new JsonObject()
                .put("backend", assessment.backend())
                .put("revision", assessment.revision())
                .put("verdict", assessment.verdict().id())
                .put("findings", assessment.findings(), ReportJson::finding)
                .put("dispatchFailures", failures)
                .put("dispatchFailureDetails", assessment.dispatchFailures(), ReportJson::dispatchFailure)
                .putIfPresent("partition", partition == null ? null : PartitionJson.of(partition));
    }

    private static JsonObject dispatchFailure(DispatchFailure failure) {
        return new JsonObject()
                .put("operator", failure.operator())
                .put("reason", failure.reason())
                .put("example", failure.example())
                .put("nodes", failure.nodes());
    }

    public static JsonObject finding(Finding finding) {
        return new JsonObject()
                .put("id", finding.id())
                .put("kind", finding.kind().id())
                .put("severity", finding.severity().id())
                .put("operator", finding.operator())
                .put("causedBy", finding.causedBy())
                .put("chains", finding.chains())
                .put("reason", finding.reason())
                .put("advice", finding.advice())
                .put("calls", finding.calls())
                .put("occurrences", finding.occurrences(), ReportJson::occurrence);
    }

    static JsonObject occurrence(Occurrence occurrence) {
        SourceLine source = occurrence.source();
        return new JsonObject()
                .put("module", occurrence.module())
                .put("source", source == null ? null : sourceLine(source))
                .put("nodes", occurrence.nodes());
    }

    static JsonObject sourceLine(SourceLine source) {
        return new JsonObject()
                .put("file", source.file())
                .put("line", source.line())
                .put("code", source.code());
    }
}
