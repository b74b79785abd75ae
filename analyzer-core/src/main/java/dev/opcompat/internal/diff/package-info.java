/** Reduces programs to snapshots and compares those. Start at {@code Differ}. */
@NullMarked
package dev.opcompat.internal.diff;

import org.jspecify.annotations.NullMarked;
