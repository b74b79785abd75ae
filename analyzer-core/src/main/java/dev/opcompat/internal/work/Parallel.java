package dev.opcompat.internal.work;

import dev.opcompat.OpcompatException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** Runs jobs on as many threads as there are cores, with the results and errors that running them in order gives. */
public final class Parallel {
    /** Each thread holds a whole graph, so a small heap gets fewer threads. */
    private static final long HEAP_PER_THREAD = 256L << 20;

    private Parallel() {}

    private static final class Worker extends Thread {
        Worker(Runnable work) {
            super(work);
        }
    }

    public static void run(List<Runnable> jobs) {
        forEach(jobs, Runnable::run);
    }

    /** Makes something of the results of two jobs. */
    public static <A, B, R> R both(Supplier<A> first, Supplier<B> second, BiFunction<A, B, R> combine) {
        AtomicReference<A> one = new AtomicReference<>();
        AtomicReference<B> other = new AtomicReference<>();
        run(List.of(() -> one.set(first.get()), () -> other.set(second.get())));
        return combine.apply(Objects.requireNonNull(one.get()), Objects.requireNonNull(other.get()));
    }

    public static <T> void forEach(List<T> items, Consumer<T> action) {
        map(items, item -> {
            action.accept(item);
            return item;
        });
    }

    public static <T, R> List<R> map(List<T> items, Function<T, R> function) {
        return map(items, function, done -> {});
    }

    /**
     * Applies a function to each item.
     *
     * @param progress told, on the calling thread, how many of the first items are done
     */
    public static <T, R> List<R> map(List<T> items, Function<T, R> function, IntConsumer progress) {
        Runtime runtime = Runtime.getRuntime();
        int threads = (int)
                Math.min(Math.min(items.size(), runtime.availableProcessors()), runtime.maxMemory() / HEAP_PER_THREAD);
        List<R> results = new ArrayList<>();
        // Within a job, the other cores are taken already.
        if (threads <= 1 || Thread.currentThread() instanceof Worker) {
            for (T item : items) {
                results.add(function.apply(item));
                progress.accept(results.size());
            }
            return results;
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads, Worker::new);
        try {
            List<Future<R>> futures = items.stream()
                    .map(item -> pool.submit(() -> function.apply(item)))
                    .toList();
            for (Future<R> future : futures) {
                results.add(resultOf(future));
                progress.accept(results.size());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }

    private static <R> R resultOf(Future<R> future) {
        try {
            return future.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new OpcompatException("Interrupted.", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
        }
    }
}
