/** Turns the diagnostics of a lowered graph into a verdict, findings and advice. Start at {@link dev.opcompat.internal.assess.Assessor}. */
@NullMarked
package dev.opcompat.internal.assess;

import org.jspecify.annotations.NullMarked;
