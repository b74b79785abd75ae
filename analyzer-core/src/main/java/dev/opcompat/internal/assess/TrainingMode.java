package dev.opcompat.internal.assess;

import dev.opcompat.Operator;
import dev.opcompat.internal.catalog.Semantics;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.graph.Occurrences;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.report.Finding;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Warns of layers that were exported in training mode. Only their arguments tell: the file itself does not. */
final class TrainingMode {
    private TrainingMode() {}

    static List<Finding> warnings(OperationGraph graph) {
        IdentityHashMap<CallForm, Boolean> trains = new IdentityHashMap<>();
        Map<Operator, List<SavedCall>> byOperator = new LinkedHashMap<>();
        graph.forEachOperation(operation -> {
            if (trains.computeIfAbsent(operation.form(), TrainingMode::trains)) {
                byOperator
                        .computeIfAbsent(operation.operator(), unused -> new ArrayList<>())
                        .add(operation.origin());
            }
        });
        List<Finding> warnings = new ArrayList<>();
        byOperator.forEach((operator, calls) -> {
            Map<String, String> sign = Semantics.of(operator).training();
            warnings.add(new Finding(
                    FindingKind.TRAINING_MODE,
                    Severity.WARNING,
                    operator,
                    List.of(),
                    List.of(),
                    sign.getOrDefault("reason", ""),
                    List.of(sign.getOrDefault("advice", "")),
                    Occurrences.of(calls)));
        });
        return warnings;
    }

    private static boolean trains(CallForm form) {
        String when = form.semantics().training().get("when");
        return when != null && Condition.recorded(when).holds(form.in(CallForm.Context.PLAIN));
    }
}
