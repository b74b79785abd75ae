package dev.opcompat.internal.work;

import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;

/** Tells how far a long run has come, now and then. A short run says nothing, and nor does one of a few files. */
public final class Progress implements IntConsumer {
    private static final long PAUSE_NANOS = 2_000_000_000L;
    private static final int LEAST_FILES = 10;

    private final int files;
    private final Consumer<String> listener;
    private final LongSupplier nanoTime;
    private long lastSpoke;
    private boolean hasSpoken;

    public Progress(int files, Consumer<String> listener, LongSupplier nanoTime) {
        this.files = files;
        this.listener = listener;
        this.nanoTime = nanoTime;
        this.lastSpoke = nanoTime.getAsLong();
    }

    @Override
    public void accept(int done) {
        long now = nanoTime.getAsLong();
        if (files >= LEAST_FILES && (done == files ? hasSpoken : now - lastSpoke >= PAUSE_NANOS)) {
            listener.accept("Analysed " + done + " of " + files + " files.");
            lastSpoke = now;
            hasSpoken = true;
        }
    }
}
