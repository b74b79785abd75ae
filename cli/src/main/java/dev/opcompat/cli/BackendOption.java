package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --backend} of the commands that take every bundled backend by default. */
final class BackendOption {
    @Option(
            names = "--backend",
            paramLabel = "ID",
            split = ",",
            description = "A backend, such as onnx or onnx@2.13, or the path of your own profile. Repeat it for"
                    + " several. Default: every bundled backend.")
    private List<String> backends = new ArrayList<>();

    Opcompat opcompat() {
        return Opcompat.create().withBackends(backends);
    }
}
