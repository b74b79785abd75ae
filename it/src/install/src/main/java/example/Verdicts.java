package example;

import dev.opcompat.Opcompat;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.List;

/** Prints each model's verdict on ONNX, with analyzer-core alone. */
public final class Verdicts {
    private Verdicts() {}

    public static void main(String[] args) {
        Report report = Opcompat.create().withBackends(List.of("onnx")).inspect(List.of(Path.of("src/main/models")));
        report.problems().forEach(problem -> System.err.println(problem.message()));
        for (ProgramReport program : report.programs()) {
            for (Assessment assessment : program.backends()) {
                System.out.println(program.name() + ": " + assessment.verdict().label());
                assessment.findings().forEach(finding -> System.out.println("  " + finding.id()));
            }
        }
    }
}
