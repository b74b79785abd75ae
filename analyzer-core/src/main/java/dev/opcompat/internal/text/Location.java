package dev.opcompat.internal.text;

/**
 * A place in a user's file. It prints as {@code file:line}, which editors and terminals turn into a link.
 *
 * @param file the name as the user gave it
 * @param line counted from 1; 0 stands for the file as a whole
 */
public record Location(String file, int line) {
    /** A file as a whole. */
    public static Location of(String file) {
        return new Location(file, 0);
    }

    @Override
    public String toString() {
        return line == 0 ? file : file + ":" + line;
    }
}
