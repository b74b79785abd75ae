package dev.opcompat.internal.io;

import dev.opcompat.OpcompatException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Turns the JDK's I/O exceptions, whose message is often just a path, into words for users. */
public final class IoErrors {
    private IoErrors() {}

    public static OpcompatException cannotRead(Path file, IOException cause) {
        return new OpcompatException(file + ": cannot be read: " + reason(cause) + ".", cause);
    }

    /** For the readers of programs, whose callers add the file's name. */
    public static OpcompatException cannotRead(IOException cause) {
        return new OpcompatException(
                "cannot be read: " + reason(cause) + ". Check the path and its permissions.", cause);
    }

    public static OpcompatException cannotWrite(Path file, IOException cause) {
        return new OpcompatException(file + ": cannot be written: " + reason(cause) + ".", cause);
    }

    /** Why the operation failed, as a phrase with no full stop. */
    public static String reason(IOException error) {
        if (error instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (error instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (error instanceof FileAlreadyExistsException || error instanceof NotDirectoryException) {
            return ((FileSystemException) error).getFile() + " is not a folder";
        }
        String reason = error instanceof FileSystemException e ? e.getReason() : error.getMessage();
        return reason == null ? error.getClass().getSimpleName() : reason;
    }
}
