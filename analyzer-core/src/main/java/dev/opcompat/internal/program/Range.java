package dev.opcompat.internal.program;

import org.jspecify.annotations.Nullable;

/** Inclusive bounds; null where there is none. */
public record Range(@Nullable Long min, @Nullable Long max) {}
