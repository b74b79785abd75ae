/**
 * Generates C++ build inputs for PyTorch, with no Python. Start at {@link dev.opcompat.codegen.oplist.Oplist} or {@link dev.opcompat.codegen.stubs.Stubs}.
 */
@NullMarked
package dev.opcompat.codegen;

import org.jspecify.annotations.NullMarked;
