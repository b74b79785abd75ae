package dev.opcompat.codegen.oplist;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.codegen.internal.ModelFiles;
import dev.opcompat.codegen.oplist.Selection.Use;
import dev.opcompat.internal.assess.Assessor;
import dev.opcompat.internal.graph.ExportedGraphs;
import dev.opcompat.internal.lowering.Conversion;
import dev.opcompat.internal.profile.DeviceRuntime;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.pt2.Pt2Reader;
import dev.opcompat.internal.pte.Method;
import dev.opcompat.internal.pte.PteReader;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import dev.opcompat.report.Finding;
import dev.opcompat.report.Severity;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads the kernels that a model needs in ExecuTorch's runtime: exactly from a .pte, or as a forecast from a .pt2. */
final class ExecuTorchModel {
    private static final String ESTIMATE = "An estimate: for some models this is forecast from a .pt2."
            + " Write it from the .pte files before you ship.";

    private final Path file;
    private final String model;
    private final Problems errors;
    private final Selection selection = new Selection();

    ExecuTorchModel(Path file, String model, Problems errors) {
        this.file = file;
        this.model = model;
        this.errors = errors;
    }

    Selection listed() {
        for (Method method : ModelFiles.read(file, PteReader::read)) {
            method.operators().forEach(this::add);
            method.kernelCalls().forEach(call -> selection.addKernelKeys(call.kernel(), List.of(call.key())));
        }
        return selection;
    }

    /** Every dtype is kept, as the dtypes within a lowering are not known. */
    Selection forecast(Profile profile, Problems warnings) {
        Location at = Location.of(file.toString());
        DeviceRuntime runtime = Objects.requireNonNull(profile.runtime());
        for (Program program : ModelFiles.read(file, Pt2Reader::read)) {
            Assessor assessor = new Assessor(ExportedGraphs.of(program));
            for (Operator kernel : assessor.lower(Conversion.by(profile)).kernels()) {
                if (!runtime.primitives().contains(kernel)) {
                    add(kernel.schemaName());
                    selection.addKernelKeys(kernel.schemaName(), List.of("default"));
                }
            }
            for (Finding finding : assessor.assess(profile, null).findings()) {
                if (finding.severity().compareTo(Severity.UNCERTAIN) >= 0) {
                    warnings.add(
                            at,
                            "on " + profile.id() + ", " + finding.operator() + " may fail whatever is selected. "
                                    + finding.reason());
                }
            }
        }
        selection.caveats.add(ESTIMATE);
        warnings.add(at, "gives an estimate for " + profile.id() + ". Its .pte gives the exact list, with dtypes.");
        return selection;
    }

    /** ExecuTorch marks every operator as used for training, and its code generator ignores the mark. */
    private void add(String kernel) {
        if (!Cpp.fitsMacroList(kernel)) {
            errors.add(
                    Location.of(file.toString()), "the operator " + quote(kernel) + " cannot be named in a C++ macro.");
        }
        selection.add(kernel, new Use(true, true, Optional.empty(), Optional.of(List.of(model)), List.of(model)));
    }
}
