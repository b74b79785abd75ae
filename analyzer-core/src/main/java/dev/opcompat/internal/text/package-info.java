/** Text that users write, and what is wrong with it. Start at {@link dev.opcompat.internal.text.Problems}. */
@NullMarked
package dev.opcompat.internal.text;

import org.jspecify.annotations.NullMarked;
