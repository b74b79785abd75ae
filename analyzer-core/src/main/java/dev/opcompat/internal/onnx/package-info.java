/**
 * Reads ONNX's {@code .onnx} files, streaming past their weights. Start at {@link
 * dev.opcompat.internal.onnx.OnnxReader}; {@link dev.opcompat.internal.onnx.TypeInference} then finds each node's dtypes.
 */
@NullMarked
package dev.opcompat.internal.onnx;

import org.jspecify.annotations.NullMarked;
