/** The YAML file of an out-of-tree backend. Start at {@link dev.opcompat.internal.torchgen.BackendFile}. */
@NullMarked
package dev.opcompat.internal.torchgen;

import org.jspecify.annotations.NullMarked;
