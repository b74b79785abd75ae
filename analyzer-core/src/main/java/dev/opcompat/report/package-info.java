/**
 * The results, as immutable values. Start at {@link dev.opcompat.report.Report}.
 *
 * <pre>
 * Report ─ Problem (a file that could not be read)
 *    └ ProgramReport ─ Provenance, Weights, CallSignature, GraphCounts
 *         └ Assessment (one per backend) ─ Verdict, Finding ─ Occurrence ─ SourceLine
 *              └ Partition ─ Segment (an engine, or calls that fall back)
 * DryRun ─ Partition;  Coverage (one per backend and operator set);  Backend;  Explanation
 * CheckResult ─ Comparison ─ ProgramDiff ─ Snapshot (before and after), SignatureChange
 *                                 └ BackendDiff ─ FindingChange
 * </pre>
 */
@NullMarked
package dev.opcompat.report;

import org.jspecify.annotations.NullMarked;
