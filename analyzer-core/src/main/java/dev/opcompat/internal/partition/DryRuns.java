package dev.opcompat.internal.partition;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.facts.CallSignatures;
import dev.opcompat.internal.graph.ExportedGraphs;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.io.FileKind;
import dev.opcompat.internal.io.Heap;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.io.ProgramNames;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.internal.text.Suggestions;
import dev.opcompat.report.DryRun;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Partitions files on several backends, with no verdicts. */
public final class DryRuns {
    private static final int MOST_NAMED = 5;

    private final List<Forecaster> forecasters;
    private final List<DryRun.Program> programs = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();
    private final Set<Operator> called = new HashSet<>();

    private DryRuns(List<Forecaster> forecasters) {
        this.forecasters = forecasters;
    }

    /**
     * A file that cannot be read becomes a problem.
     *
     * @throws OpcompatException if an excluded operator is known neither to a backend nor from a program
     */
    public static DryRun of(ProgramFiles files, List<Profile> profiles, PartitionOptions options) {
        DryRuns runs = new DryRuns(profiles.stream()
                .map(profile -> new Forecaster(profile, options))
                .toList());
        runs.problems.addAll(files.problems());
        for (ProgramFiles.Entry file : files.entries()) {
            if (files.isIncidental(file)
                    || (!files.wasNamed(file) && FileKind.meantBy(file.path()) == FileKind.EXECUTORCH)) {
                continue; // it is lowered already
            }
            try {
                runs.add(Heap.guard(() -> runs.read(file)));
            } catch (OpcompatException e) {
                runs.problems.add(new Problem(file.label(), String.valueOf(e.getMessage())));
            }
        }
        if (!options.torchExecutedOps().isEmpty()) {
            runs.refuseUnknownExclusions(profiles);
        }
        return new DryRun(runs.programs, runs.problems);
    }

    private record OfFile(List<DryRun.Program> programs, Set<Operator> called) {}

    private OfFile read(ProgramFiles.Entry file) {
        OfFile result = new OfFile(new ArrayList<>(), new HashSet<>());
        List<Program> inFile = Pt2Reader.read(file.path());
        for (Program program : inFile) {
            String name = ProgramNames.of(file.name(), program.name(), inFile.size());
            ModelGraph model = ExportedGraphs.of(program);
            model.asSaved().operations().forEach(operation -> result.called().add(operation.operator()));
            for (Forecaster forecaster : forecasters) {
                String backend = forecaster.profile().id();
                Partition partition = forecaster.forecast(model, conversion -> conversion.lower(model));
                result.programs()
                        .add(new DryRun.Program(file.label(), name, backend, CallSignatures.of(program), partition));
            }
        }
        return result;
    }

    private void add(OfFile file) {
        called.addAll(file.called());
        for (DryRun.Program program : file.programs()) {
            programs.add(program);
            Partition partition = program.partition();
            if (partition.settings().requireFullCompilation()
                    && !partition.unsupported().isEmpty()) {
                problems.add(new Problem(
                        program.file(),
                        "full compilation is required, but " + program.backend() + " leaves out " + leftOut(partition)
                                + "."));
            }
        }
    }

    private static String leftOut(Partition partition) {
        int more = partition.unsupported().size() - MOST_NAMED;
        return partition.unsupported().stream()
                .limit(MOST_NAMED)
                .map(each -> each.operator().toString())
                .collect(Collectors.joining(", ", "", more > 0 ? " and " + more + " more" : ""));
    }

    /** A custom operator's name can be checked only against the programs. */
    private void refuseUnknownExclusions(List<Profile> profiles) {
        Set<Operator> known = new HashSet<>(called);
        profiles.forEach(profile -> known.addAll(profile.operators()));
        for (DryRun.Program program : programs.subList(0, Math.min(programs.size(), forecasters.size()))) {
            for (Operator excluded : program.partition().settings().torchExecutedOps()) {
                if (!known.contains(excluded)) {
                    List<String> names =
                            known.stream().map(Operator::toString).sorted().toList();
                    throw new OpcompatException("Among the torch-executed operators: neither the backend nor any of the"
                            + " programs has " + Problems.quote(excluded.toString()) + "."
                            + Suggestions.didYouMean(excluded.toString(), names));
                }
            }
        }
    }
}
