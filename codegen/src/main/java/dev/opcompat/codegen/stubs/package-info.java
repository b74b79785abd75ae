/** Writes the C++ that registers an out-of-tree backend with PyTorch. Start at {@link dev.opcompat.codegen.stubs.Stubs}. */
@NullMarked
package dev.opcompat.codegen.stubs;

import org.jspecify.annotations.NullMarked;
