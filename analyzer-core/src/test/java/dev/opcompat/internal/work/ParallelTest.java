package dev.opcompat.internal.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.opcompat.OpcompatException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
    private static final List<Integer> NUMBERS = IntStream.range(0, 200).boxed().toList();

    @Test
    void resultsAndProgressComeInOrder() {
        List<Integer> done = new ArrayList<>();

        assertThat(Parallel.map(NUMBERS, number -> number + 1, done::add))
                .isEqualTo(done)
                .hasSize(200)
                .isSorted();
    }

    @Test
    void theFirstItemsErrorIsThrownAsItIs() {
        Function<Integer, Integer> failing = number -> {
            if (number >= 7) {
                throw new OpcompatException("item " + number);
            }
            return number;
        };

        assertThatThrownBy(() -> Parallel.map(NUMBERS, failing, done -> {}))
                .isInstanceOf(OpcompatException.class)
                .hasMessage("item 7");
    }

    @Test
    void onlyALongRunTellsItsProgress() {
        assertThat(messages(10, 100_000_000L)).isEmpty();
        assertThat(messages(3, 9_000_000_000L)).isEmpty();
        assertThat(messages(10, 500_000_000L))
                .containsExactly("Analysed 4 of 10 files.", "Analysed 8 of 10 files.", "Analysed 10 of 10 files.");
    }

    private static List<String> messages(int files, long nanosPerFile) {
        List<String> messages = new ArrayList<>();
        long[] ticks = {0};
        IntStream.rangeClosed(1, files).forEach(new Progress(files, messages::add, () -> ticks[0]++ * nanosPerFile));
        return messages;
    }
}
