package dev.opcompat.internal.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HeapTest {
    private final AtomicInteger attempts = new AtomicInteger();

    @Test
    void workThatRanAloneIsToBlame() {
        assertThatThrownBy(() -> Heap.guard(() -> {
                    attempts.incrementAndGet();
                    throw new OutOfMemoryError();
                }))
                .isInstanceOf(OpcompatException.class)
                .hasMessageContaining("-Xmx");
        assertThat(attempts).hasValue(1);
    }

    @Test
    void workThatSharedTheHeapGetsAnotherTurn() {
        int attemptThatFitted = Heap.guard(() -> {
            if (attempts.incrementAndGet() == 1) {
                CompletableFuture.supplyAsync(() -> Heap.guard(() -> "other work"))
                        .join();
                throw new OutOfMemoryError();
            }
            return attempts.get();
        });

        assertThat(attemptThatFitted).isEqualTo(2);
    }
}
