/** Decides whether a build passes. Start at {@code Gate}. */
@NullMarked
package dev.opcompat.internal.gate;

import org.jspecify.annotations.NullMarked;
