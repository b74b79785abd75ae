package dev.opcompat.report;

/**
 * A line of the user's Python.
 *
 * @param file the path that PyTorch recorded at export, with forward slashes
 * @param line counted from 1
 * @param code the line's text; empty if it was not recorded
 */
public record SourceLine(String file, int line, String code) {}
