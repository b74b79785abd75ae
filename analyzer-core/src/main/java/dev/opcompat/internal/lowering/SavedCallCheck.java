package dev.opcompat.internal.lowering;

import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.profile.StageSettings;
import dev.opcompat.report.FindingKind;

/** For a late stage that fails on what a saved call became, in a way that the operators and dtypes there do not show. */
final class SavedCallCheck {
    private SavedCallCheck() {}

    /** Refuses the calls that the settings list as {@code refused}, if their condition holds. */
    static void check(Inspection inspection) {
        StageSettings.Check settings = inspection.settings();
        Condition when = Condition.recorded(settings.when());
        inspection.live().forEachOperation(call -> {
            if (inspection.is("refused", call.operator())
                    && when.holds(call.form().in(CallForm.Context.PLAIN))) {
                inspection.refuse(
                        call.origin(),
                        settings.kindOr(FindingKind.CONVERTER_FAILS),
                        settings.reason(),
                        settings.advice());
            }
        });
    }
}
