package dev.opcompat.cli;

import dev.opcompat.Opcompat;
import java.util.List;

/** Starting a library takes as long as reading a model, so another core does it before the library is needed. */
final class WarmUp {
    private static final List<String> JUDGING =
            List.of("inspect", "check", "fix", "report", "snapshot", "diff", "dry-run");

    private WarmUp() {}

    /** Starts databind, by reading a profile while the first thread parses a command line that judges models. */
    static void before(String[] args) {
        if (args.length > 0 && JUDGING.contains(args[0])) {
            start(() -> Opcompat.create().withBackends(List.of("onnx")).explainEach(List.of()));
        }
    }

    static void start(Runnable work) {
        Thread thread = new Thread(work);
        thread.setDaemon(true);
        thread.start();
    }
}
