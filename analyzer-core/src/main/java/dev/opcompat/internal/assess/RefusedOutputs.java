package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.profile.Profile;
import dev.opcompat.internal.program.Argument;
import dev.opcompat.internal.program.Program;
import dev.opcompat.internal.program.PythonText;
import dev.opcompat.internal.program.Signature;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.List;

/** Finds the Python constants that a program returns and a backend cannot. */
final class RefusedOutputs {
    /** Findings are filed by operator; this stands for the program's return statement. */
    private static final Operator OUTPUT = new Operator("builtins", "return", "");

    private RefusedOutputs() {}

    static List<Finding> findings(Program program, Profile profile) {
        List<String> refused = new ArrayList<>();
        for (Signature.Output output : program.signature().outputs()) {
            if (profile.traits().refusedOutputs().contains(kindOf(output.argument()))) {
                refused.add(PythonText.of(output.argument()));
            }
        }
        if (refused.isEmpty()) {
            return List.of();
        }
        return List.of(new Finding(
                FindingKind.CONSTANT_OUTPUT,
                Severity.BLOCKED,
                OUTPUT,
                List.of(),
                List.of(),
                "The program returns " + String.join(", ", refused)
                        + ", and the backend cannot return a Python constant.",
                List.of("Leave it out of what forward returns, or wrap it in torch.tensor."),
                List.of(new Occurrence("", null, List.of("output")))));
    }

    private static String kindOf(Argument output) {
        if (output instanceof Argument.Int) {
            return "int";
        } else if (output instanceof Argument.Real) {
            return "float";
        } else if (output instanceof Argument.Bool) {
            return "bool";
        } else if (output instanceof Argument.Text) {
            return "string";
        }
        return output instanceof Argument.None ? "none" : "value";
    }
}
