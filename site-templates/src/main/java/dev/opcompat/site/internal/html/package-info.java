/** Puts pages into their frame, which a user's templates may replace. Start at {@link dev.opcompat.site.internal.html.Theme}. */
@NullMarked
package dev.opcompat.site.internal.html;

import org.jspecify.annotations.NullMarked;
