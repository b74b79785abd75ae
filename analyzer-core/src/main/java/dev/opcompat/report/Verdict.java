package dev.opcompat.report;

/** Whether a backend takes a program, from best to worst. */
public enum Verdict {
    /** Every operator is covered. Numerics are not checked. */
    RUNS("runs", "runs"),
    /** It runs, but some operators are left to PyTorch or the CPU. */
    FALLS_BACK("fallsBack", "falls back"),
    /** It depends on something that the profile cannot tell; the findings say what. */
    UNCERTAIN("uncertain", "uncertain"),
    /** The backend refuses it. */
    BLOCKED("blocked", "blocked");

    private final String id;
    private final String label;

    Verdict(String id, String label) {
        this.id = id;
        this.label = label;
    }

    /** The spelling in JSON. */
    public String id() {
        return id;
    }

    /** The spelling for people. */
    public String label() {
        return label;
    }
}
