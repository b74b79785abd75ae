package dev.opcompat.internal.profile;

import dev.opcompat.Operator;
import java.util.List;

/**
 * A later stage's refusal of something that a call is lowered to, which the steps and that stage's rules do not foretell.
 *
 * @param limit its condition is on the call that is lowered
 * @param via the operators between the two
 */
public record Failure(Limit limit, String stage, Operator operator, List<Operator> via) {}
