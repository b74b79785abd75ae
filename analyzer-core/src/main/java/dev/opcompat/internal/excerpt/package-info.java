/** Cuts the few calls around a refused one out of a lowered graph, for a page to draw. Start at {@link ExcerptCutter}. */
@NullMarked
package dev.opcompat.internal.excerpt;

import org.jspecify.annotations.NullMarked;
