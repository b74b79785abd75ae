package dev.opcompat;

import dev.opcompat.internal.diff.BackendTraits;
import dev.opcompat.internal.diff.Differ;
import dev.opcompat.internal.diff.Repository;
import dev.opcompat.internal.diff.Side;
import dev.opcompat.internal.gate.Gate;
import dev.opcompat.internal.inspect.Inspector;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.report.CheckResult;
import dev.opcompat.report.Comparison;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Report;
import dev.opcompat.report.Snapshot;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reviews a change to the models of a repository; get one from {@link Opcompat#review}. Source lines in its results are
 * relative to that repository wherever they are found there.
 *
 * <p>A baseline is a snapshot, a zip of snapshots, a program, or a folder of snapshots and programs.
 */
public final class Review {
    private final Opcompat opcompat;
    private final Path folder;

    Review(Opcompat opcompat, Path folder) {
        this.opcompat = opcompat;
        this.folder = folder;
    }

    /**
     * Compares two things that could each be a baseline. Models are paired as in a check. What cannot be read
     * becomes one of the comparison's problems.
     */
    public Comparison diff(Path before, Path after) {
        Repository repository = repository();
        ProgramFiles paths = opcompat.paths();
        BackendTraits traits = opcompat.traits();
        Side earlier =
                opcompat.sides(repository, paths.within(before, after), traits).earlier(before, List.of(after));
        Side later =
                opcompat.sides(repository, paths.within(after, before), traits).later(after);
        // Unlike a check, a diff decides nothing, so it may be asked to compare something with itself.
        boolean itself = earlier.programs().isEmpty() && paths.holds(before, after) && paths.holds(after, before);
        return Differ.compare(itself ? later : earlier, later, paths, traits);
    }

    /** Compares a report with its baseline. What cannot be read becomes one of the comparison's problems. */
    public Comparison diff(Path baseline, Report report) {
        return opcompat.compare(baseline, report, repository());
    }

    /**
     * Decides whether a report passes. Budgets for engines and coverage need one with partitions.
     *
     * @param baseline null to weigh every finding, rather than the new ones
     * @throws OpcompatException if no backend was chosen, no model has a verdict, or the baseline or policy has a mistake
     */
    public CheckResult check(Report report, @Nullable Path baseline, Policy policy) {
        if (!opcompat.hasChosenBackends()) {
            throw new OpcompatException("A check needs the backends that you deploy to: name them with --backend,"
                    + " or in Maven with the backends parameter.");
        }
        Repository repository = repository();
        BackendTraits traits = opcompat.traits();
        Side earlier = baseline == null ? null : opcompat.baselineOf(report, baseline, repository, traits);
        if (earlier != null && !opcompat.judgesOnnxFiles()) {
            // The report has passed over such files, so their snapshots would seem to be of models that were removed.
            earlier = earlier.without(program -> ProgramFiles.isOnnx(program.name()));
        }
        return Gate.check(
                report, earlier, policy.rules(), new Gate.Context(opcompat.paths(), repository, traits, this::calls));
    }

    private Repository repository() {
        return Repository.around(opcompat.paths().resolve(folder));
    }

    /** A report has places only for its findings, so the rare program that calls a forbidden operator is read again. */
    private List<Occurrence> calls(Snapshot snapshot, Operator operator) {
        try {
            return Inspector.callsOf(operator, opcompat.paths().fileOf(snapshot.file()), snapshot.name());
        } catch (OpcompatException e) {
            return List.of(); // A snapshot records no source lines.
        }
    }
}
