/** What both generators share. Start at {@link dev.opcompat.codegen.internal.Cpp}. */
@NullMarked
package dev.opcompat.codegen.internal;

import org.jspecify.annotations.NullMarked;
