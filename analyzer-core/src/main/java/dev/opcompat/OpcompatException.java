package dev.opcompat;

/**
 * Bad input or usage. The message names the cause and is ready to show to a user as it is, with no stack trace.
 */
public final class OpcompatException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public OpcompatException(String message) {
        super(message);
    }

    public OpcompatException(String message, Throwable cause) {
        super(message, cause);
    }
}
