package dev.opcompat.internal.io;

/** Names the programs of a file in reports: the only one after the file, and each of several {@code file:program}. */
public final class ProgramNames {
    private ProgramNames() {}

    public static String of(String fileName, String program, int programsInFile) {
        return programsInFile == 1 ? fileName : fileName + ":" + program;
    }
}
