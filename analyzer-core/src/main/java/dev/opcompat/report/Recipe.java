package dev.opcompat.report;

/**
 * A way to compute a refused call from operators that the backend takes. Each has been run on the real backend.
 *
 * @param name such as {@code cummax}
 * @param summary a sentence on how it works
 * @param price sentences on what it gives up: accuracy, time, memory or dynamic sizes
 * @param code Python that needs only PyTorch
 */
public record Recipe(String name, String summary, String price, String code) {}
