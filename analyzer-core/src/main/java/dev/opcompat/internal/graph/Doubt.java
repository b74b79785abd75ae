package dev.opcompat.internal.graph;

/** What makes a call unlike all that were recorded. */
public enum Doubt {
    TOO_NEW("it has an argument or dtype from a newer PyTorch than this release reads"),
    NOT_DENSE("it has a tensor with a sparse or other special layout, and only dense ones were recorded"),
    SYMBOLIC_FLOAT("it takes a float that is computed at run time, and only constant ones were recorded");

    private final String reason;

    Doubt(String reason) {
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
