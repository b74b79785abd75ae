/** File access shared by every module. Start at {@link dev.opcompat.internal.io.OutputFiles}. */
@NullMarked
package dev.opcompat.internal.io;

import org.jspecify.annotations.NullMarked;
