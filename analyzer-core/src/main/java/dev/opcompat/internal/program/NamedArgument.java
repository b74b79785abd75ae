package dev.opcompat.internal.program;

/**
 * An argument under its name in the operator's schema. Higher-order operators leave positional ones unnamed.
 *
 * @param keyword whether it was passed by keyword; always false in files older than PyTorch 2.7
 */
public record NamedArgument(String name, Argument value, boolean keyword) {}
