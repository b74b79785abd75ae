/** Takes files through every step that makes a report. Start at {@link dev.opcompat.internal.inspect.Inspector}. */
@NullMarked
package dev.opcompat.internal.inspect;

import org.jspecify.annotations.NullMarked;
