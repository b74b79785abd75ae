package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.assess.Assessor;
import dev.opcompat.internal.facts.Facts;
import dev.opcompat.internal.io.Heap;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.partition.Forecaster;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.work.Parallel;
import dev.opcompat.internal.work.Progress;
import dev.opcompat.report.Assessment;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Partition;
import dev.opcompat.report.Problem;
import dev.opcompat.report.ProgramReport;
import dev.opcompat.report.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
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
            return new Report(Heap.guard(() -> read(file, wasNamed)), List.of());
        } catch (OpcompatException e) {
            return new Report(List.of(), List.of(new Problem(file.label(), String.valueOf(e.getMessage()))));
        }
    }

    /** Where the program that has this name in a report calls an operator. */
    public static List<Occurrence> callsOf(Operator operator, Path file, String reportName) {
        List<ModelReader.Model> models = ModelReader.of(file).read(file, "", "");
        return models.stream()
                .filter(model ->
                        models.size() == 1 || reportName.endsWith(model.facts().name()))
                .flatMap(model -> model.graph().callsOf(operator).stream())
                .toList();
    }

    /** If the user asked for this very file, having no verdict for it is an error. */
    private List<ProgramReport> read(ProgramFiles.Entry file, boolean wasNamed) {
        ModelReader reader = ModelReader.of(file.path());
        List<ProgramReport> reports = new ArrayList<>();
        for (ModelReader.Model model : reader.read(file.path(), file.label(), file.name())) {
            List<Profile> judging = profiles.stream()
                    .filter(each -> each.takes(model.graph().dialect()))
                    .toList();
            if (judging.isEmpty() && wasNamed) {
                throw new OpcompatException(reader.unjudged());
            }
            reports.add(assess(
                    model,
                    judging,
                    judging.isEmpty() ? List.of("It has no verdict: " + reader.unjudged()) : List.of()));
        }
        return reports;
    }

    private ProgramReport assess(ModelReader.Model model, List<Profile> judging, List<String> notes) {
        Assessor assessor = new Assessor(model.graph());
        // Partitions come first, so that each backend lowers the program once, whichever asks for it.
        Map<String, Partition> partitions = new HashMap<>();
        for (Profile profile : judging) {
            Forecaster forecaster = forecasters.get(profile.id());
            if (forecaster != null
                    && model.graph().dialect() == profile.converting().dialect()) {
                partitions.put(profile.id(), forecaster.forecast(model.graph(), assessor::lower));
            }
        }
        List<Assessment> assessments = judging.stream()
                .map(profile -> assessor.assess(profile, partitions.get(profile.id())))
                .toList();
        return Facts.withAssessments(model.facts(), assessor.warnings(), assessments, notes);
    }
}
