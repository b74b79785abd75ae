package dev.opcompat.internal.assess;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.internal.facts.Facts;
import dev.opcompat.internal.facts.MethodFacts;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.io.ProgramNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.pte.Method;
import dev.opcompat.internal.pte.PteReader;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.ProgramReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reports on a {@code .pte}. */
public final class MethodReports {
    private static final String UNJUDGED = "only ExecuTorch's profiles judge a .pte, and none of them was chosen."
            + " Add the backend executorch or executorch-xnnpack.";

    private MethodReports() {}

    /**
     * One report for each method that computes something.
     *
     * @param wasNamed whether the user asked for this very file, so that having no verdict for it is an error
     * @throws OpcompatException if the file cannot be read
     */
    public static List<ProgramReport> of(ProgramFiles.Entry file, boolean wasNamed, List<Profile> profiles) {
        try {
            return read(file, wasNamed, profiles);
        } catch (ArithmeticException e) {
            throw new OpcompatException(
                    "its tensors claim more than 2^63 bytes, so the file is damaged. Export it again.", e);
        }
    }

    private static List<ProgramReport> read(ProgramFiles.Entry file, boolean wasNamed, List<Profile> profiles) {
        MethodFacts facts = new MethodFacts(PteReader.read(file.path()));
        List<ProgramReport> reports = new ArrayList<>();
        for (Method method : facts.programs()) {
            List<Assessment> assessments = MethodAssessor.assess(method, profiles);
            if (assessments.isEmpty() && wasNamed) {
                throw new OpcompatException(UNJUDGED);
            }
            List<String> notes = assessments.isEmpty() ? List.of("It has no verdict: " + UNJUDGED) : List.of();
            reports.add(
                    Facts.withAssessments(facts.of(method, file.label(), file.name(), notes), List.of(), assessments));
        }
        return reports;
    }

    /** Where the method that has this report name calls a kernel. */
    public static List<Occurrence> callsOf(Operator kernel, Path file, String reportName) {
        List<Method> methods = new MethodFacts(PteReader.read(file)).programs();
        return MethodAssessor.occurrences(methods.stream()
                .filter(method -> ProgramNames.means(reportName, method.name(), methods.size()))
                .flatMap(method -> method.kernelCalls().stream())
                .filter(call -> call.operator().equals(kernel))
                .toList());
    }
}
