package dev.opcompat.internal.json;

import dev.opcompat.Operator;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Recipe;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code fix}. */
public record FixJson(int formatVersion, @Nullable String script, List<Program> programs, List<ProblemJson> problems) {

    public static FixJson of(FixReport report) {
        return new FixJson(
                Json.FORMAT_VERSION,
                report.script().isEmpty() ? null : report.script(),
                Json.each(report.programs(), Program::of),
                ProblemJson.of(report.problems()));
    }

    record Program(String file, String name, List<OnBackend> backends) {
        static Program of(FixReport.Program program) {
            OnBackend on = new OnBackend(
                    program.backend(),
                    program.verdictBefore().id(),
                    program.verdictAfter().id(),
                    Json.each(program.fixes(), Fix::of),
                    Json.each(program.remaining(), FindingJson::of));
            return new Program(program.file(), program.name(), List.of(on));
        }
    }

    record OnBackend(
            String backend, String verdictBefore, String verdictAfter, List<Fix> fixes, List<FindingJson> remaining) {}

    record Fix(String recipe, String summary, String price, List<Operator> operators, int calls) {
        static Fix of(FixReport.Fix fix) {
            Recipe recipe = fix.recipe();
            return new Fix(recipe.name(), recipe.summary(), recipe.price(), fix.operators(), fix.calls());
        }
    }
}
