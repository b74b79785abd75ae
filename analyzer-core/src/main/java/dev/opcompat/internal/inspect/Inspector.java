package dev.opcompat.internal.inspect;

import dev.opcompat.OpcompatException;
import dev.opcompat.Operator;
import dev.opcompat.PartitionOptions;
import dev.opcompat.internal.assess.Assessor;
import dev.opcompat.internal.assess.Excerpts;
import dev.opcompat.internal.facts.Facts;
import dev.opcompat.internal.graph.Dialect;
import dev.opcompat.internal.io.Heap;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.lowering.LoweredGraph;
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
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads files, and judges their programs against some profiles. */
public final class Inspector {
    private final List<Profile> profiles;
    private final boolean wereChosen;
    private final boolean withExcerpts;
    private final Map<String, Forecaster> forecasters;

    /**
     * Without options, no assessment gets a partition.
     *
     * @param wereChosen whether the user named the profiles, rather than getting every bundled one
     */
    public Inspector(
            List<Profile> profiles, boolean wereChosen, @Nullable PartitionOptions partitions, boolean withExcerpts) {
        this.withExcerpts = withExcerpts;
        this.wereChosen = wereChosen;
        this.profiles = profiles;
        this.forecasters = Forecaster.byBackend(profiles, partitions);
    }

    /** A file that cannot be read becomes one of the report's problems. */
    public Report report(ProgramFiles files, Consumer<String> progress) {
        List<ProgramFiles.Entry> entries = files.entries();
        List<Report> ofFiles = Parallel.map(
                entries,
                file -> files.isIncidental(file) ? incidental(file) : report(file, files.wasNamed(file)),
                new Progress(entries.size(), progress, System::nanoTime));
        List<ProgramReport> programs = new ArrayList<>();
        List<Problem> problems = new ArrayList<>(files.problems());
        List<String> notes = new ArrayList<>();
        profiles.forEach(profile -> notes.addAll(profile.traits().notes()));
        List<Problem> passedOver = new ArrayList<>();
        for (int at = 0; at < entries.size(); at++) {
            Report ofFile = ofFiles.get(at);
            programs.addAll(ofFile.programs());
            boolean counts = !files.isIncidental(entries.get(at)) || (wereChosen && judges(Dialect.ONNX));
            (counts ? problems : passedOver).addAll(ofFile.problems());
        }
        if (programs.isEmpty() && files.isRequired()) {
            problems.addAll(passedOver);
        } else {
            passedOver.forEach(each -> notes.add(each.file() + " was passed over: " + each.reason()));
        }
        return new Report(programs, problems, notes);
    }

    /** It is not even opened unless a profile judges it. */
    private Report incidental(ProgramFiles.Entry file) {
        return judges(Dialect.ONNX)
                ? report(file, false)
                : new Report(List.of(), List.of(new Problem(file.label(), new OnnxModels().unjudged())));
    }

    private boolean judges(Dialect dialect) {
        return profiles.stream().anyMatch(profile -> profile.takes(dialect));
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
        Excerpts excerpts = withExcerpts ? new Excerpts(assessor) : null;
        Function<Conversion, LoweredGraph> lowering = excerpts == null ? assessor::lower : excerpts::lower;
        // All lower the program before any is assessed, since the advice for one backend asks about the others.
        Map<String, Partition> partitions = new ConcurrentHashMap<>();
        Parallel.forEach(judging, profile -> {
            Forecaster forecaster = forecasters.get(profile.id());
            if (forecaster != null
                    && model.graph().dialect() == profile.converting().dialect()) {
                partitions.put(profile.id(), forecaster.forecast(model.graph(), lowering));
            }
            assessor.diagnosticsOn(profile, lowering);
        });
        List<Assessment> assessments = Parallel.map(judging, profile -> {
            Assessment assessment = assessor.assess(profile, partitions.get(profile.id()));
            return excerpts == null ? assessment : excerpts.addedTo(assessment);
        });
        return Facts.withAssessments(model.facts(), assessor.warnings(), assessments, notes);
    }
}
