package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.assess.Assessor;
import dev.opcompat.internal.assess.MethodReports;
import dev.opcompat.internal.facts.Facts;
import dev.opcompat.internal.io.Heap;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.io.ProgramNames;
import dev.opcompat.internal.partition.Forecaster;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.internal.pte.PteReader;
import dev.opcompat.internal.work.Parallel;
import dev.opcompat.internal.work.Progress;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads files, and judges their programs against some profiles. */
public final class Inspector {
    private final List<Profile> profiles;
    private final Map<String, Forecaster> forecasters;

    /** Without options, no assessment gets a partition. */
    public Inspector(List<Profile> profiles, @Nullable PartitionOptions partitions) {
        this.profiles = profiles;
        this.forecasters = Forecaster.byBackend(profiles, partitions);
    }

    /** A file that cannot be read becomes one of the report's problems. */
    public Report report(ProgramFiles files, Consumer<String> progress) {
        List<ProgramFiles.Entry> entries = files.entries();
        List<Report> ofFiles = Parallel.map(
                entries,
                file -> report(file, files.wasNamed(file)),
                new Progress(entries.size(), progress, System::nanoTime));
        List<ProgramReport> programs = new ArrayList<>();
        List<Problem> problems = new ArrayList<>(files.problems());
        for (Report ofFile : ofFiles) {
            programs.addAll(ofFile.programs());
            problems.addAll(ofFile.problems());
        }
        return new Report(programs, problems);
    }

    private Report report(ProgramFiles.Entry file, boolean wasNamed) {
        try {
            return new Report(
                    Heap.guard(() ->
                            PteReader.isFor(file.path()) ? MethodReports.of(file, wasNamed, profiles) : read(file)),
                    List.of());
        } catch (OpcompatException e) {
            return new Report(List.of(), List.of(new Problem(file.label(), String.valueOf(e.getMessage()))));
        }
    }

    private List<ProgramReport> read(ProgramFiles.Entry file) {
        List<Program> programs = Pt2Reader.read(file.path());
        List<ProgramReport> reports = new ArrayList<>();
        for (Program program : programs) {
            String name = ProgramNames.of(file.name(), program.name(), programs.size());
            reports.add(assess(program, Facts.of(program, file.label(), name)));
        }
        return reports;
    }

    private ProgramReport assess(Program program, ProgramReport facts) {
        Assessor assessor = new Assessor(program);
        List<Assessment> assessments = new ArrayList<>();
        for (Profile profile : profiles) {
            Assessment assessment = assessor.assess(profile);
            Forecaster forecaster = forecasters.get(profile.id());
            assessments.add(forecaster == null ? assessment : with(assessment, forecaster.forecast(assessor.flow())));
        }
        return Facts.withAssessments(facts, assessor.warnings(), assessments);
    }

    private static Assessment with(Assessment on, Partition partition) {
        return new Assessment(
                on.backend(), on.revision(), on.verdict(), on.findings(), on.dispatchFailures(), partition);
    }
}
