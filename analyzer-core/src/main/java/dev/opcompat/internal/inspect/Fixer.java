package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.internal.assess.Assessor;
import dev.opcompat.internal.fix.FixPlan;
import dev.opcompat.internal.fix.FixScript;
import dev.opcompat.internal.fix.FixedProgram;
import dev.opcompat.internal.fix.Planner;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.io.Heap;
import dev.opcompat.internal.io.OutputRule;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.Diagnostic;
import dev.opcompat.internal.lowering.LoweredGraph;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.report.FixReport;
import dev.opcompat.report.Problem;
import dev.opcompat.report.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads files, plans the fixes of all their programs for one backend, and writes one module for them. */
public final class Fixer {
    private record Planned(ModelReader.Model model, Verdict before, FixPlan plan) {}

    private final Profile profile;
    private final List<Problem> problems = new ArrayList<>();

    private Fixer(Profile profile) {
        this.profile = profile;
    }

    /** Nothing is written if a file cannot be read, as the module would lose that program's fixes. */
    public static FixReport fix(ProgramFiles files, Profile profile, Path output, OutputRule rule) {
        Fixer fixer = new Fixer(profile);
        fixer.problems.addAll(files.problems());
        List<Planned> planned = new ArrayList<>();
        files.entries().forEach(file -> planned.addAll(fixer.plan(file, files.wasNamed(file))));
        if (planned.isEmpty() && fixer.problems.isEmpty()) {
            throw new OpcompatException("There is no .pt2 file to fix.");
        }
        FixPlan plan = planned.stream().map(Planned::plan).reduce(FixPlan.EMPTY, FixPlan::and);
        List<FixReport.Program> programs =
                planned.stream().map(each -> fixer.forecast(each, plan)).toList();
        if (!fixer.problems.isEmpty()) {
            return new FixReport("", programs, fixer.problems);
        }
        FixScript.write(plan, files.resolve(output), rule);
        return new FixReport(output.toString(), programs, List.of());
    }

    private List<Planned> plan(ProgramFiles.Entry file, boolean wasNamed) {
        try {
            ModelReader reader = ModelReader.of(file.path());
            if (reader instanceof Pt2Models) {
                return Heap.guard(() -> reader.read(file.path(), file.label(), file.name()).stream()
                        .map(this::plan)
                        .toList());
            } else if (wasNamed) {
                problems.add(new Problem(file.label(), "is lowered already. Fix the .pt2 that it was made from."));
            }
        } catch (OpcompatException e) {
            problems.add(new Problem(file.label(), String.valueOf(e.getMessage())));
        }
        return List.of();
    }

    private Planned plan(ModelReader.Model model) {
        List<Diagnostic> diagnostics =
                Conversion.by(profile).lower(model.graph()).diagnostics();
        return new Planned(
                model,
                LoweredGraph.verdictOf(diagnostics),
                Planner.of(model.graph(), profile, diagnostics).plan());
    }

    /** By the whole plan, since a rule for one program also rewrites such calls in another. */
    private FixReport.Program forecast(Planned planned, FixPlan plan) {
        ModelGraph graph = planned.model().graph();
        FixedProgram fixed = new FixedProgram(graph, profile, plan);
        return new FixReport.Program(
                planned.model().facts().file(),
                planned.model().facts().name(),
                profile.id(),
                planned.before(),
                LoweredGraph.verdictOf(fixed.diagnostics()),
                fixed.fixes(),
                new Assessor(graph).findingsAfterFixes(profile, fixed.diagnostics()));
    }
}
