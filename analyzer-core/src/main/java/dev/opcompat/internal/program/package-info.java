/**
 * An exported program, free of any file format or backend. Start at {@link dev.opcompat.internal.program.Program}.
 *
 * <pre>
 * Program ─ Signature (what each placeholder and result is)
 *    └ Graph ─ ValueType by value name (tensors with their Sizes, symbolic scalars)
 *        └ Node ─ Operator, Arguments (values, constants, nested Graphs), result, Location
 * </pre>
 */
@NullMarked
package dev.opcompat.internal.program;

import org.jspecify.annotations.NullMarked;
