package dev.opcompat.codegen.oplist;

import static dev.opcompat.internal.text.Problems.quote;

import dev.opcompat.Operator;
import dev.opcompat.codegen.internal.Cpp;
import dev.opcompat.codegen.internal.ProgramCalls;
import dev.opcompat.codegen.oplist.Selection.Use;
import dev.opcompat.internal.io.ProgramFiles;
import dev.opcompat.internal.text.Location;
import dev.opcompat.internal.text.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads a .pt2 file as an operator list. A graph shows the operators that the model calls, but not what those call. */
final class ExportedModel {
    private ExportedModel() {}

    static Selection read(Path file, String model, Problems errors, Problems warnings) {
        Selection selection = new Selection();
        Location at = Location.of(file.toString());
        Optional<List<String>> origin = Optional.of(List.of(ProgramFiles.lastName(file)));
        for (Operator operator : ProgramCalls.in(file).keySet()) {
            if (!Cpp.fitsMacroList(operator.schemaName())) {
                errors.add(at, "the operator " + quote(operator.schemaName()) + " cannot be named in a C++ macro.");
            }
            selection.add(operator.schemaName(), new Use(true, false, Optional.empty(), origin, List.of(model)));
        }
        selection.allNonOperators = true;
        selection.caveats.add(Selection.ROOTS_ONLY);
        warnings.add(at, "gives root operators only, not those that they call, and keeps every kernel dtype.");
        return selection;
    }
}
