/**
 * Takes a program through a profile's stages, as MLIR's dialect conversion does in its analysis mode. Start at {@link
 * dev.opcompat.internal.lowering.Conversion}. Nothing here knows a backend: what each stage does is data.
 */
@NullMarked
package dev.opcompat.internal.lowering;

import org.jspecify.annotations.NullMarked;
