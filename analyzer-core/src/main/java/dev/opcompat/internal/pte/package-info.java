/**
 * Reads ExecuTorch's {@code .pte} files, which are FlatBuffers followed by segments of weights. Start at {@link
 * dev.opcompat.internal.pte.PteReader}. Field numbers are those of ExecuTorch's {@code schema/program.fbs}.
 */
@NullMarked
package dev.opcompat.internal.pte;

import org.jspecify.annotations.NullMarked;
