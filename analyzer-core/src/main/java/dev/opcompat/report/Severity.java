package dev.opcompat.report;

import java.util.Locale;

/** How much a finding matters, from least to most. */
public enum Severity {
    INFO,
    WARNING,
    FALLBACK,
    UNCERTAIN,
    BLOCKED;

    /** The spelling in reports and JSON. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
