/**
 * Reads what {@code torch.export.save} writes. Start at {@link dev.opcompat.internal.pt2.Pt2Reader}. Only JSON entries
 * are opened, never weights or pickles, and the graph is streamed.
 */
@NullMarked
package dev.opcompat.internal.pt2;

import org.jspecify.annotations.NullMarked;
