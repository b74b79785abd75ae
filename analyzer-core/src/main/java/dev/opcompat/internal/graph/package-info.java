/**
 * The one graph type that every stage reads and writes. Start at {@link dev.opcompat.internal.graph.OperationGraph}.
 * {@link dev.opcompat.internal.graph.ExportedGraphs} and {@link dev.opcompat.internal.graph.MethodGraphs} make one from
 * what a reader has read.
 */
@NullMarked
package dev.opcompat.internal.graph;

import org.jspecify.annotations.NullMarked;
