package dev.opcompat.internal.inspect;

import dev.opcompat.internal.facts.Facts;
import dev.opcompat.internal.graph.ExportedGraphs;
import dev.opcompat.internal.io.ProgramNames;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.internal.work.Parallel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Programs that {@code torch.export.save} wrote. */
final class Pt2Models implements ModelReader {
    @Override
    public List<Model> read(Path file, String label, String name) {
        List<Program> programs = Pt2Reader.read(file);
        List<Model> models = new ArrayList<>();
        for (Program program : programs) {
            String own = ProgramNames.of(name, program.name(), programs.size());
            models.add(
                    Parallel.both(() -> Facts.of(program, label, own), () -> ExportedGraphs.of(program), Model::new));
        }
        return models;
    }

    @Override
    public String unjudged() {
        return "none of the chosen backends judges an exported program.";
    }
}
