package dev.opcompat.internal.gate;

import dev.opcompat.report.Occurrence;
import dev.opcompat.report.Severity;
import java.util.List;

/**
 * Something about a program that the gate has to weigh.
 *
 * @param backend empty if it holds on every backend
 */
record Concern(
        String id,
        Severity severity,
        String backend,
        String message,
        List<String> advice,
        List<Occurrence> occurrences) {}
