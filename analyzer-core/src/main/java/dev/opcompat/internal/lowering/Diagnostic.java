package dev.opcompat.internal.lowering;

import dev.opcompat.internal.graph.SavedCall;

/** A refusal, and the saved call that it goes back to. Verdicts, findings and advice are all made of these. */
public record Diagnostic(Refusal refusal, SavedCall origin) {}
