/** The language in which profiles say when a rule applies. Start at {@link dev.opcompat.internal.condition.Condition}. */
@NullMarked
package dev.opcompat.internal.condition;

import org.jspecify.annotations.NullMarked;
