package dev.opcompat.codegen;

/** What a generator tells its user, in each format that commands print. Every text ends with a line end. */
public interface Summary {
    String toText();

    String toJson();

    String toMarkdown();
}
