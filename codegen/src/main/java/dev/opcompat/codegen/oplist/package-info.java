/** Merges the operators that models use into the files of a selective build. Start at {@link dev.opcompat.codegen.oplist.Oplist}. */
@NullMarked
package dev.opcompat.codegen.oplist;

import org.jspecify.annotations.NullMarked;
