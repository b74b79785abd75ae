package dev.opcompat.internal.lowering;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Call;
import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.ModelGraph;
import dev.opcompat.internal.graph.OperationGraph;
import dev.opcompat.internal.graph.SavedCall;
import dev.opcompat.internal.profile.Stage;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.report.FindingKind;
import dev.opcompat.report.Severity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a {@link GraphCheck}: the program as it was saved, the check's settings, and where its findings go. */
final class Inspection {
    /** Findings are filed by operator; these stand for the program's arguments and its return statement. */
    static final Operator INPUT = new Operator("builtins", "input", "");

    static final Operator RETURN = new Operator("builtins", "return", "");

    private final ModelGraph model;
    private final Stage stage;
    private final StageSettings.Check settings;
    private final Diagnostics diagnostics;
    private final Map<Operator, Set<String>> rolesOf = new HashMap<>();

    Inspection(ModelGraph model, Stage stage, StageSettings.Check settings, Diagnostics diagnostics) {
        this.model = model;
        this.stage = stage;
        this.settings = settings;
        this.diagnostics = diagnostics;
    }

    ModelGraph model() {
        return model;
    }

    /** The calls that something needs. */
    OperationGraph live() {
        return model.functional().withoutDeadCode(false);
    }

    StageSettings.Check settings() {
        return settings;
    }

    /** Of a term that reads nothing but the stage's variables. */
    @Nullable
    Object valueOf(String term) {
        return Condition.recorded(term).value(Call.NONE.with(stage.variables()));
    }

    /** Whether the settings list the operator in this role, by its full name or with no overload. */
    boolean is(String role, Operator operator) {
        Set<String> roles = rolesOf.get(operator);
        if (roles == null) {
            roles = settings.operators().entrySet().stream()
                    .filter(each -> each.getValue().contains(operator.packetName())
                            || each.getValue().contains(operator.toString()))
                    .map(Map.Entry::getKey)
                    .collect(Collectors.toSet());
            rolesOf.put(operator, roles);
        }
        return roles.contains(role);
    }

    /** The call's own operator is the cause. The settings say whether that is sure. */
    void refuse(SavedCall call, FindingKind kind, String reason, String advice) {
        report(call, kind, stage.impactOf(kind), settings.uncertain(), List.of(call.operator()), reason, advice);
    }

    /** No operator is to blame. */
    void report(SavedCall call, FindingKind kind, Severity impact, boolean uncertain, String reason, String advice) {
        report(call, kind, impact, uncertain, List.of(), reason, advice);
    }

    private void report(
            SavedCall call,
            FindingKind kind,
            Severity impact,
            boolean uncertain,
            List<Operator> chain,
            String reason,
            String advice) {
        diagnostics.addForCall(
                new Refusal(stage.name(), kind, impact, uncertain, chain, reason, advice, false, "", ""), call);
    }
}
