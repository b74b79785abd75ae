package dev.opcompat.report;

/**
 * A file that could not be read.
 *
 * @param reason what the file is and what to do about it
 */
public record Problem(String file, String reason) {
    /** The whole message for the user. */
    public String message() {
        return file + ": " + reason;
    }
}
