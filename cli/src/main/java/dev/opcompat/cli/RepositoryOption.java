package dev.opcompat.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --repository} of the commands that review a change. */
final class RepositoryOption {
    @Option(
            names = "--repository",
            paramLabel = "DIR",
            description = "A folder of the checkout in which to find source lines. Default: the working directory.")
    private Path folder = Path.of("");

    Path folder() {
        return folder;
    }
}
