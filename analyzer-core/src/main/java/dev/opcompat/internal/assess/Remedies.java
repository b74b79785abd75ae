package dev.opcompat.internal.assess;

import dev.opcompat.internal.condition.Condition;
import dev.opcompat.internal.graph.CallForm;
import dev.opcompat.internal.io.OperatorLines;
import dev.opcompat.report.FindingKind;
import java.util.List;
import java.util.Objects;

/** Advice that no recording gives, from {@code remedies.json}. */
final class Remedies {
    private static final Remedies.File FILE = OperatorLines.read(
            Objects.requireNonNull(OperatorLines.resource(Remedies.class, "remedies.json")), 0, Remedies.File.class);

    /**
     * The file.
     *
     * @param notAlternatives backends that nobody moves a model to because another refuses it
     */
    private record File(List<String> notAlternatives, List<Remedy> remedies) {}

    /**
     * One piece of advice. An empty list stands for all.
     *
     * @param when a condition on the saved call
     * @param advice in which {@code {refused}} stands for the refused operator, without its namespace
     * @param replaces whether it stands in place of what the profile advises for that kind of finding
     */
    record Remedy(
            List<String> backends,
            List<String> kinds,
            List<String> operators,
            String when,
            String advice,
            boolean replaces) {}

    private Remedies() {}

    static boolean isAlternative(String backend) {
        return !FILE.notAlternatives().contains(backend);
    }

    static List<Remedy> of(String backend, FindingKind kind, CallForm saved) {
        return FILE.remedies().stream()
                .filter(each -> allows(each.backends(), backend)
                        && allows(each.kinds(), kind.id())
                        && allows(each.operators(), saved.operator().packetName())
                        && Condition.recorded(each.when()).holds(saved.in(CallForm.Context.PLAIN)))
                .toList();
    }

    private static boolean allows(List<String> names, String name) {
        return names.isEmpty() || names.contains(name);
    }
}
