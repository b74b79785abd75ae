/** Compares reports. Start at {@link dev.opcompat.internal.diff.Differ}. */
@NullMarked
package dev.opcompat.internal.diff;

import org.jspecify.annotations.NullMarked;
