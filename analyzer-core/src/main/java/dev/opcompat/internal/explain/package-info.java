/**
 * What a backend does with an operator, with no program at hand. Start at {@link
 * dev.opcompat.internal.explain.Obstacles}, which turns the refusals that its calls may meet into an answer.
 */
@NullMarked
package dev.opcompat.internal.explain;

import org.jspecify.annotations.NullMarked;
