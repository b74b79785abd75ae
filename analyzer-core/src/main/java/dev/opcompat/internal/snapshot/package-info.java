/** Snapshot files: their text, names and archives. Start at {@code SnapshotFiles}. */
@NullMarked
package dev.opcompat.internal.snapshot;

import org.jspecify.annotations.NullMarked;
