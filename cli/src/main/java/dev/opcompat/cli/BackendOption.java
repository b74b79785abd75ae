package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --backend} of every command that judges programs. */
final class BackendOption {
    @Option(
            names = "--backend",
            paramLabel = "ID",
            split = ",",
            description = "A backend such as onnx or onnx@2.13, or a profile's path. Repeat it for several."
                    + " Default: every bundled backend, except in check and dry-run.")
    private List<String> backends = new ArrayList<>();

    List<String> ids() {
        return backends;
    }

    Opcompat opcompat() {
        return Opcompat.create().withBackends(backends);
    }
}
