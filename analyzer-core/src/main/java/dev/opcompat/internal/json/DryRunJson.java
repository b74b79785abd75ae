package dev.opcompat.internal.json;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.opcompat.report.DryRun;
import java.util.List;

/** The JSON of {@code dry-run}. */
public record DryRunJson(int formatVersion, List<Program> programs, List<ProblemJson> problems) {

    public static DryRunJson of(DryRun run) {
        return new DryRunJson(
                Json.FORMAT_VERSION, Json.each(run.programs(), Program::of), ProblemJson.of(run.problems()));
    }

    record Program(
            String file,
            String name,
            String backend,
            List<ValueJson> inputs,
            List<ValueJson> outputs,
            @JsonUnwrapped PartitionJson partition) {

        static Program of(DryRun.Program program) {
            return new Program(
                    program.file(),
                    program.name(),
                    program.backend(),
                    Json.each(program.signature().inputs(), ValueJson::of),
                    Json.each(program.signature().outputs(), ValueJson::of),
                    PartitionJson.of(program.partition()));
        }
    }
}
