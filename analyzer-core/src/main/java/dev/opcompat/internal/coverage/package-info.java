/** A backend against an operator set, with no program. Start at {@link dev.opcompat.internal.coverage.Coverages}. */
@NullMarked
package dev.opcompat.internal.coverage;

import org.jspecify.annotations.NullMarked;
