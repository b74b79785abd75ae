package dev.opcompat.internal.pte;

/** Where a block of bytes lies, from the start of the file. */
record Span(long start, long length) {}
