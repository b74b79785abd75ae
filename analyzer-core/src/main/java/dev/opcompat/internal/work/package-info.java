/** Runs independent jobs on every core. Start at {@link dev.opcompat.internal.work.Parallel}. */
@NullMarked
package dev.opcompat.internal.work;

import org.jspecify.annotations.NullMarked;
