package dev.opcompat.internal.assess;

/** What makes a call unlike all that were recorded. */
enum Doubt {
    TOO_NEW("it has an argument or dtype from a newer PyTorch than this release reads"),
    NOT_DENSE("it has a tensor with a sparse or other special layout, and only dense ones were recorded"),
    SYMBOLIC_FLOAT("it takes a float that is computed at run time, and only constant ones were recorded"),
    RARE_DTYPE("no recorded call has a float8 tensor, or an unsigned one of over 8 bits");

    final String reason;

    Doubt(String reason) {
        this.reason = reason;
    }
}
