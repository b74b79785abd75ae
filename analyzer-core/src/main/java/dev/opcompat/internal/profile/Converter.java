package dev.opcompat.internal.profile;

import dev.opcompat.internal.condition.Condition;
import java.util.List;

/**
 * A backend's way to take an operator as it is.
 *
 * @param refusals the calls that it does not take
 * @param staticOnly whether it refuses every call with a dynamic size
 * @param legacy whether it is of an older kind, which coverage counts apart
 */
public record Converter(List<Refusal> refusals, boolean staticOnly, boolean legacy) {
    public static final Converter UNCONDITIONAL = new Converter(List.of(), false, false);

    /** The reason for refusing a dynamic size. */
    public static final String STATIC_ONLY = "its converter takes static shapes only";

    /** The reason is a clause, such as {@code ceil_mode is not supported}. */
    public record Refusal(Condition when, String reason) {}

    public Converter {
        refusals = List.copyOf(refusals);
    }
}
