package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import dev.opcompat.internal.condition.Condition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a stage turns a call into. Terms are in the condition language, on that call; {@code _0} is what the first step
 * gives. They are kept as text, as a program needs few of them.
 *
 * @param when a condition; empty for every call
 * @param kept whether the call goes on as it is
 * @param becomes the kernel that it goes on as, with the same arguments; empty if it is not renamed
 * @param steps in execution order; none if the call is dropped or folded
 * @param returns where the call's results come from; empty if that was not recorded
 * @param each for a call with a list of results: the steps from this index on are repeated for each; otherwise null
 * @param also further operators that some calls meeting the condition were lowered to
 */
public record Lowering(
        String when,
        boolean kept,
        String becomes,
        List<Step> steps,
        String returns,
        @Nullable Integer each,
        List<String> also) {

    public static final Lowering KEPT = new Lowering("", true, "", List.of(), "", null, List.of());

    /**
     * One lowered call; or with no operator, a name for what a term gives; or a loop.
     *
     * @param name by which later terms read its result, or a loop's counter; empty for its position, as in {@code _0}
     * @param args a term for each argument that is not at its default
     * @param gives a term for its result, or its list of results; empty if it has none
     * @param via the operators between the lowered call and this one, where some stage may refuse it
     * @param repeat for a loop, a term for how often its steps run; a condition runs them once or never
     */
    public record Step(
            String name,
            String op,
            Map<String, String> args,
            String gives,
            List<String> via,
            String repeat,
            List<Step> steps) {}

    static Lowering renaming(Operator kernel) {
        return new Lowering("", false, kernel.toString(), List.of(), "", null, List.of());
    }

    public Condition condition() {
        return Condition.recorded(when);
    }
}
