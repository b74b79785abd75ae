package dev.opcompat.cli;

import dev.opcompat.site.Format;
import picocli.CommandLine.Option;

/** The {@code --format} of every command that prints. */
final class FormatOption {
    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default), json or markdown.")
    private Format format = Format.TEXT;

    Format format() {
        return format;
    }
}
