package dev.opcompat.internal.diff;

import dev.opcompat.report.Comparison;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramDiff;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joins the results of a build's modules, each program renamed to {@code module/program}. */
public final class ModuleNames {
    private final Set<String> taken = new HashSet<>();
    private final List<ProgramReport> programs = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final List<ProgramDiff> pairs = new ArrayList<>();
    private final List<Snapshot> added = new ArrayList<>();
    private final List<Snapshot> removed = new ArrayList<>();
    private final List<Problem> problemsOfBothSides = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private boolean compared;

    /**
     * Adds one module.
     *
     * @param module empty to keep its programs' names
     * @param comparison null if it has no baseline
     */
    public void add(String module, Report report, @Nullable Comparison comparison) {
        Map<String, String> names = new HashMap<>();
        UnaryOperator<String> rename =
                name -> names.computeIfAbsent(name, own -> claim(module.isEmpty() ? own : module + "/" + own));
        report.programs().forEach(program -> programs.add(renamed(program, rename)));
        problems.addAll(report.problems());
        problemsOfBothSides.addAll(comparison == null ? report.problems() : comparison.problems());
        if (comparison != null) {
            compared = true;
            notes.addAll(comparison.notes());
            comparison.pairs().forEach(pair -> pairs.add(renamed(pair, rename)));
            comparison.added().forEach(snapshot -> added.add(renamed(snapshot, rename)));
            comparison.removed().forEach(snapshot -> removed.add(renamed(snapshot, rename)));
        }
    }

    public Report report() {
        return new Report(programs, problems);
    }

    /** Null if no module has a baseline. */
    public @Nullable Comparison comparison() {
        return compared ? new Comparison(pairs, added, removed, problemsOfBothSides, notes) : null;
    }

    private String claim(String wanted) {
        String name = wanted;
        for (int copy = 2; !taken.add(name); copy++) {
            name = wanted + "-" + copy;
        }
        return name;
    }

    private static ProgramReport renamed(ProgramReport it, UnaryOperator<String> rename) {
        return new ProgramReport(
                it.file(),
                rename.apply(it.name()),
                it.provenance(),
                it.weights(),
                it.signature(),
                it.graph(),
                it.customOperators(),
                it.notes(),
                it.warnings(),
                it.backends(),
                it.plan());
    }

    private static ProgramDiff renamed(ProgramDiff it, UnaryOperator<String> rename) {
        return new ProgramDiff(
                renamed(it.before(), rename),
                renamed(it.after(), rename),
                it.backends(),
                it.warnings(),
                it.signature(),
                it.onlyInBefore(),
                it.onlyInAfter(),
                it.changedCounts(),
                it.weights(),
                it.renamed());
    }

    private static Snapshot renamed(Snapshot it, UnaryOperator<String> rename) {
        return new Snapshot(
                it.file(),
                rename.apply(it.name()),
                it.inputs(),
                it.outputs(),
                it.parameters(),
                it.buffers(),
                it.constants(),
                it.operators(),
                it.warnings(),
                it.backends());
    }
}
