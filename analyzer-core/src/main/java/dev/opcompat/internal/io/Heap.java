package dev.opcompat.internal.io;

import dev.opcompat.OpcompatException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/** Makes a file that does not fit in memory a problem of that file alone. */
public final class Heap {
    public static final String TOO_SMALL = "Java ran out of memory on this file. Give it a larger heap, as with -Xmx4g"
            + " in JDK_JAVA_OPTIONS or MAVEN_OPTS.";

    /** Shared by all work in the JVM, as the heap is. */
    private static final ReentrantReadWriteLock USERS = new ReentrantReadWriteLock();

    private static final AtomicLong STARTED = new AtomicLong();

    private Heap() {}

    /**
     * Does the work on one file. It may run twice, so it must change nothing outside itself.
     *
     * @throws OpcompatException if the heap is too small for it; the caller adds the file's name
     */
    public static <T> T guard(Supplier<T> work) {
        if (USERS.getReadHoldCount() > 0 || USERS.isWriteLockedByCurrentThread()) {
            return work.get(); // An outer guard deals with it.
        }
        long turn = STARTED.incrementAndGet();
        boolean beganAlone = USERS.getReadLockCount() == 0;
        try {
            return holding(USERS.readLock(), work);
        } catch (OutOfMemoryError e) {
            if (beganAlone && STARTED.get() == turn) {
                throw new OpcompatException(TOO_SMALL, e);
            }
        }
        // Another thread's file may have been the one that filled the heap, so this one gets a turn alone.
        try {
            return holding(USERS.writeLock(), work);
        } catch (OutOfMemoryError e) {
            throw new OpcompatException(TOO_SMALL, e);
        }
    }

    private static <T> T holding(Lock lock, Supplier<T> work) {
        lock.lock();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
