package dev.opcompat.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The {@code --repository} of the commands that review a change. */
final class RepositoryOption {
    @Option(
            names = "--repository",
            paramLabel = "DIR",
            description =
                    "Any folder of the Git checkout that has the model's source code. Default: the working directory.")
    private Path folder = Path.of("");

    Path folder() {
        return folder;
    }
}
