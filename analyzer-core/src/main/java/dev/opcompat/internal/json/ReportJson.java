package dev.opcompat.internal.json;

import static com.fasterxml.jackson.annotation.JsonInclude.Include.NON_NULL;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.opcompat.Operator;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.CallSignature;
import dev.opcompat.report.DispatchFailure;
import dev.opcompat.report.Mutation;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Provenance;
import dev.opcompat.report.Report;
import dev.opcompat.report.Weights;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The JSON of {@code inspect} and of {@code report.json}.
 *
 * @param programs each is converted only as it is written, so that hundreds of reports are never in memory twice
 */
public record ReportJson(
        int formatVersion, Iterable<Program> programs, List<ProblemJson> problems, List<String> notes) {

    public static ReportJson of(Report report) {
        return new ReportJson(
                Json.FORMAT_VERSION,
                () -> report.programs().stream().map(Program::of).iterator(),
                ProblemJson.of(report.problems()),
                report.notes());
    }

    record Program(
            String file,
            String name,
            String format,
            String schemaVersion,
            @Nullable String torchVersion,
            String loadableBy,
            List<Operator> customOperators,
            List<String> notes,
            List<OnBackend> backends,
            List<FindingJson> warnings,
            List<ValueJson> inputs,
            List<ValueJson> outputs,
            String inputStructure,
            String outputStructure,
            List<Mutated> mutations,
            Map<String, Long> parameters,
            Map<String, Long> buffers,
            Map<String, Long> constants,
            @Nullable Long distinctParameters,
            Bytes bytes,
            List<InModule> modules,
            Map<String, Integer> nodeKinds,
            Map<Operator, Integer> mainGraphOperators,
            Map<Operator, Integer> operators,
            @JsonInclude(NON_NULL) @Nullable PlanJson plan) {

        static Program of(ProgramReport program) {
            Provenance provenance = program.provenance();
            Weights weights = program.weights();
            CallSignature signature = program.signature();
            return new Program(
                    program.file(),
                    program.name(),
                    provenance.format(),
                    provenance.schemaVersion(),
                    provenance.torchVersion(),
                    provenance.loadableBy(),
                    program.customOperators(),
                    program.notes(),
                    Json.each(program.backends(), OnBackend::of),
                    Json.each(program.warnings(), FindingJson::of),
                    Json.each(signature.inputs(), ValueJson::of),
                    Json.each(signature.outputs(), ValueJson::of),
                    signature.inputStructure(),
                    signature.outputStructure(),
                    Json.each(signature.mutations(), Mutated::of),
                    weights.parameters().elements(),
                    weights.buffers().elements(),
                    weights.constants().elements(),
                    weights.distinctParameters(),
                    Bytes.of(weights),
                    Json.each(weights.modules(), InModule::of),
                    program.graph().nodeKinds(),
                    program.graph().mainGraphOperators(),
                    program.graph().operators(),
                    program.plan() == null ? null : PlanJson.of(program.plan()));
        }
    }

    record Mutated(String kind, String name) {
        static Mutated of(Mutation mutation) {
            return new Mutated(mutation.kind().id(), mutation.name());
        }
    }

    record Bytes(Map<String, Long> parameters, Map<String, Long> buffers, Map<String, Long> constants, long total) {
        static Bytes of(Weights weights) {
            return new Bytes(
                    weights.parameters().bytes(),
                    weights.buffers().bytes(),
                    weights.constants().bytes(),
                    weights.totalBytes());
        }
    }

    record InModule(String module, long parameters, long buffers, long constants, long bytes) {
        static InModule of(Weights.InModule module) {
            return new InModule(
                    module.module(), module.parameters(), module.buffers(), module.constants(), module.bytes());
        }
    }

    record OnBackend(
            String backend,
            String revision,
            String verdict,
            String scope,
            @Nullable Double workOnBackend,
            List<FindingJson> findings,
            Map<Operator, Integer> dispatchFailures,
            List<FailureDetail> dispatchFailureDetails,
            @JsonInclude(NON_NULL) @Nullable PartitionJson partition) {

        static OnBackend of(Assessment assessment) {
            Map<Operator, Integer> failures = new TreeMap<>();
            for (DispatchFailure failure : assessment.dispatchFailures()) {
                failures.merge(failure.operator(), failure.nodes().size(), Integer::sum);
            }
            return new OnBackend(
                    assessment.backend(),
                    assessment.revision(),
                    assessment.verdict().id(),
                    assessment.scope(),
                    assessment.workOnBackend(),
                    Json.each(assessment.findings(), FindingJson::of),
                    failures,
                    Json.each(assessment.dispatchFailures(), FailureDetail::of),
                    assessment.partition() == null ? null : PartitionJson.of(assessment.partition()));
        }
    }

    record FailureDetail(Operator operator, String reason, String example, List<String> nodes) {
        static FailureDetail of(DispatchFailure failure) {
            return new FailureDetail(failure.operator(), failure.reason(), failure.example(), failure.nodes());
        }
    }
}
